// The student's way through the course: lessons note it, and the home page shows it.

import { reading } from "../storage/reading.js";

/** Marks the start or the end of a lesson. */
class Reading extends HTMLElement {
  sight = new IntersectionObserver((seen) => {
    if (!seen.some(({ isIntersecting }) => isIntersecting) || !this.isLaidOut()) return;
    reading(({ read }) => ({ read: [...new Set([...read, this.lesson])] }));
  });

  get lesson() {
    return String(this.getAttribute("lesson"));
  }

  /** While a page is still being filled, its end can pass through the screen by itself. */
  isLaidOut() {
    const start = document.querySelector(`lab-reading[reached=start][lesson="${this.lesson}"]`);
    return start !== null && start.getBoundingClientRect().top < -innerHeight;
  }

  connectedCallback() {
    if (this.getAttribute("reached") === "end") this.sight.observe(this);
    else reading(() => ({ last: this.lesson }));
  }

  disconnectedCallback() {
    this.sight.disconnect();
  }
}

/** Follows the stored reading, also after Back or a visit in another tab. */
class Following extends HTMLElement {
  life = new AbortController();

  connectedCallback() {
    const { signal } = (this.life = new AbortController());
    const follow = async () => {
      const { read, last } = await reading();
      this.show([...this.querySelectorAll("a")], read, last);
    };
    for (const type of ["focus", "pageshow"]) addEventListener(type, follow, { signal });
    follow();
  }

  /** @type {(links: HTMLAnchorElement[], read: string[], last: string) => void} */
  show(links, read) {
    for (const link of links) link.toggleAttribute("data-read", read.includes(slugOf(link)));
  }

  disconnectedCallback() {
    this.life.abort();
  }
}

const slugOf = (/** @type {HTMLElement} */ link) => link.dataset.lesson ?? "";

/** Shows one of its links: to the start, or to the next lesson that is not finished. */
class WayIn extends Following {
  /** @type {Following["show"]} */
  show([start, ...lessons], read, last) {
    const at = lessons.map(slugOf).indexOf(last);
    const ahead = at < 0 ? [] : [...lessons.slice(at), ...lessons];
    const shown = ahead.find((link) => !read.includes(slugOf(link))) ?? start;
    for (const link of [start, ...lessons]) link.hidden = link !== shown;
  }
}

customElements.define("lab-reading", Reading);
customElements.define("lab-course", Following);
customElements.define("lab-way-in", WayIn);
