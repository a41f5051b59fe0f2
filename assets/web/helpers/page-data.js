// What gcn_lab/shell/frame.py wrote into this page for its scripts.

/** @type {any} */
export const pageData = JSON.parse(String(document.getElementById("page-data")?.textContent));
