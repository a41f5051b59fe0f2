// A link, followed through Streamlit's navigation and not by loading a page.

/**
 * The link that was clicked, unless it is meant for another tab.
 * @param {MouseEvent} event
 * @param {string} selector
 */
export function plainClickOn({ target, ctrlKey, metaKey, shiftKey, altKey }, selector) {
  const link = target instanceof Element && target.closest(selector);
  const isPlain = !(ctrlKey || metaKey || shiftKey || altKey);
  return isPlain && link instanceof HTMLAnchorElement ? link : undefined;
}

/** @param {HTMLAnchorElement} link Streamlit follows it as it does Forward. */
export function turnTo({ pathname, search }) {
  history.pushState(null, "", pathname + search);
  dispatchEvent(new PopStateEvent("popstate"));
}
