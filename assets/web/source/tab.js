// By this header a proxy keeps a tab at one copy of the lab, even in a frame that gets no cookies.

function tabNumber() {
  const fresh = String(Math.random()).slice(2);
  try {
    return (sessionStorage["gcn-lab-tab"] ??= fresh);
  } catch {
    return fresh; // a frame in another site's page may have no storage
  }
}

export const TAB_HEADER = { "X-Tab": tabNumber() };
