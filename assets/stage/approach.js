// Holds the place of a part that is far down the page, and asks for it as the reader nears it.

const MARGIN = "1500px";
const RETRY_MILLISECONDS = 3000; // Streamlit drops what is sent while the server is away
const APART_MILLISECONDS = 40; // of two fragments that ask at once, Streamlit runs only one

let asked = Promise.resolve();

/** @param {Component<unknown>} component */
export function mount({ parentElement, setTriggerValue }) {
  let retry = 0;
  const ask = () => {
    asked = asked
      .then(() => new Promise((next) => setTimeout(next, APART_MILLISECONDS)))
      .then(() => setTriggerValue("near", true));
  };
  const observer = new IntersectionObserver((seen) => {
    clearInterval(retry);
    if (!seen[seen.length - 1].isIntersecting) return;
    ask();
    retry = setInterval(ask, RETRY_MILLISECONDS);
  }, /** @type {IntersectionObserverInit} */ ({ scrollMargin: MARGIN }));
  observer.observe(parentElement);
  return () => {
    observer.disconnect();
    clearInterval(retry);
  };
}
