// Works every option of every control on the page, and lists what did not take effect.
// One that is greyed out is tried again, after the button beside its reason has reset the page.
async () => {
  const tick = () => new Promise((done) => setTimeout(done, 4));
  const [faults, done] = [[], new Set()];

  function* moves(figure) {
    const shown = (css) => [...figure.querySelectorAll(css)].filter((part) => part.checkVisibility());
    const click = (part) => () => part.click();
    for (const menu of shown(".lab-controls select")) {
      for (const option of [...menu.options].filter(({ hidden }) => !hidden)) {
        const choose = () => ((menu.value = option.value), menu.dispatchEvent(new Event("change")));
        const label = menu.previousSibling.textContent;
        yield [`${label}=${option.value}`, choose, () => !menu.isConnected || option.selected];
      }
    }
    for (const label of shown(".lab-segments label")) {
      const [radio, group] = [label.firstChild, label.parentElement.ariaLabel];
      yield [`${group}=${radio.value}`, click(radio), () => !radio.isConnected || radio.checked];
    }
    for (const label of shown(".lab-switch")) {
      const [box, was] = [label.firstChild, label.firstChild.checked];
      yield [`${label.textContent}=${!was}`, click(box), () => box.checked !== was];
    }
    for (const button of shown(".lab-controls button, .lab-stepper button")) {
      const name = button.ariaLabel ?? button.textContent;
      for (const time of [1, 2, 3, 4]) yield [`${name} ×${time}`, click(button), () => true];
    }
    for (const button of shown(".lab-presets button")) {
      yield [button.textContent, click(button), () => button.ariaPressed === "true"];
    }
  }

  const reset = () => document.querySelector(".lab-unbuilt-note button");
  async function doing(work, figure) {
    work();
    do await tick();
    while (figure.ariaBusy === "true");
  }

  for (const figure of document.querySelectorAll(".lab-figure")) {
    const name = figure.dataset.figure;
    const find = (fits) => [...moves(figure)].find(([what]) => fits(`${name}: ${what}`));
    figure.scrollIntoView();
    for (let next; (next = find((what) => !done.has(what))); ) {
      const what = `${name}: ${next[0]}`;
      done.add(what);
      await doing(next[1], figure);
      if (reset()) {
        await doing(() => reset().click(), figure);
        // The reset may have taken the control away, or put a switch where it was to go.
        if (!(next = find((other) => other === what))) continue;
        await doing(next[1], figure);
      }
      const notice = figure.querySelector(".lab-figure-notices").textContent;
      if (notice || reset() || !next[2]()) faults.push(`${what} ${notice}`);
    }
  }
  return { faults, done: [...done] };
};
