// The site's front door sends a visitor on, in the language of their link, choice or browser.
{
  const built = String(document.currentScript?.dataset.languages).split(" ");
  const query = new URLSearchParams(location.search);
  const chosen = document.cookie.match(/\bgcn_lab_language=([\w-]+)/)?.[1];
  const tag = (query.get("lang") ?? chosen ?? navigator.language).toLowerCase();
  const isTraditional = /-hant/.test(tag) || (!/-hans/.test(tag) && /-(tw|hk|mo)\b/.test(tag));
  const wanted = !tag.startsWith("zh") ? "en" : isTraditional ? "zh-Hant" : "zh-Hans";
  const language = built.includes(wanted) ? wanted : built[0];
  query.delete("lang");
  location.replace(`${language}/home/index.html${String(query) && `?${query}`}`);
}
