// Makes random changes to the page's figures, and lists every one that altered another control.
async (draws) => {
  const tick = () => new Promise((done) => setTimeout(done, 4));
  const figures = [...document.querySelectorAll(".lab-figure")].filter((one) =>
    one.querySelector(".lab-controls :is(select, [type=radio], [type=checkbox])"),
  );
  async function settled(figure) {
    figure.scrollIntoView();
    do await tick();
    while (document.querySelector(".lab-figure[aria-busy=true]"));
    await new Promise(requestAnimationFrame); // options are greyed out just after a frame
    await tick();
  }
  const all = (root, css) => [...root.querySelectorAll(`.lab-controls ${css}`)];

  /** What each control of the page shows, by its figure and its label. */
  const shown = () =>
    Object.fromEntries(
      figures.flatMap((figure) =>
        [
          ...all(figure, "select").map((menu) => [menu.previousSibling.textContent, menu.value]),
          ...all(figure, "[type=radio]:checked").map((one) => [labelOf(one), one.value]),
          ...all(figure, "[type=checkbox]").map((box) => [labelOf(box), String(box.checked)]),
        ].map(([label, value]) => [`${figure.dataset.figure}: ${label}`, value]),
      ),
    );
  const labelOf = (input) =>
    input.closest("[role=radiogroup]")?.ariaLabel ?? input.parentElement.textContent;

  function* moves(figure) {
    for (const option of all(figure, "option:not([hidden], :checked)")) {
      const menu = option.closest("select");
      const work = () => ((menu.value = option.value), menu.dispatchEvent(new Event("change")));
      const reason = option.disabled && option.title;
      yield { label: menu.previousSibling.textContent, value: option.value, reason, work };
    }
    const parts = "label:not([hidden]) > :is([type=radio]:not(:checked), [type=checkbox])";
    for (const input of all(figure, parts)) {
      const value = input.type === "radio" ? input.value : String(!input.checked);
      const reason = input.getAttribute("aria-description");
      yield { label: labelOf(input), value, reason, work: () => input.click() };
    }
    for (const button of all(figure, "> button")) {
      if (!/^(Renumber|New seed|Original order)$/.test(button.textContent)) continue;
      const reason = button.getAttribute("aria-description");
      yield { label: button.textContent, reason, work: () => button.click() };
    }
  }

  const [faults, counts] = [[], { made: 0, refused: 0 }];
  const pick = (items, draw) => items[Math.floor(draw * items.length)];
  const numbers = () =>
    Object.entries(labModules["stage/state.js"].page.link).filter(([n]) => /seed|shuffle/.test(n));
  for (const [first, second] of draws) {
    const figure = pick(figures, first);
    await settled(figure);
    const before = shown();
    const { label, value, reason, work } = pick([...moves(figure)], second);
    const counted = String(numbers());
    work();
    await settled(figure);
    const [after, own] = [shown(), `${figure.dataset.figure}: ${label}`];
    const fault = (what) => faults.push(`${own}=${value} at ${location.search}: ${what}`);
    counts[reason ? "refused" : "made"]++;
    for (const key in before) {
      const mayFollow = !reason && key.endsWith(`: ${label}`);
      if (key in after && after[key] !== before[key] && !mayFollow) fault(`changed ${key}`);
    }
    if (value && String(numbers()) !== counted) fault("changed the seed or the numbering");
    if (value && !reason && after[own] !== value) fault("did not take effect");
    if (Boolean(reason) !== Boolean(document.querySelector(".lab-unbuilt-note span"))) {
      fault(reason ? "gave no reason" : "was refused, though not greyed out");
    }
    if (document.querySelector(".lab-figure-notices > *")) fault("led to a notice");
    dispatchEvent(new KeyboardEvent("keydown", { key: "Escape" }));
  }
  return { faults, ...counts };
};
