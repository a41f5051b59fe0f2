// The student's way through the course: lessons note it, and the home page shows it.

import { reading } from "../storage/reading.js";

const REST_MILLISECONDS = 700; // a section that is only scrolled through is not being read

/** Marks the start or the end of a lesson. */
class Reading extends HTMLElement {
  rest = 0;
  onScroll = () => {
    clearTimeout(this.rest);
    this.rest = setTimeout(() => this.noteSection(), REST_MILLISECONDS);
  };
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

  noteSection() {
    const heading = [...document.querySelectorAll(".lab-prose > h2")]
      .filter((one) => one.getBoundingClientRect().top < innerHeight / 2)
      .at(-1);
    const section = heading?.parentElement?.className.match(/lab-text-(\S+)/)?.[1];
    if (section) reading(() => ({ last: this.lesson, section }));
  }

  connectedCallback() {
    if (this.getAttribute("reached") === "end") return this.sight.observe(this);
    reading(({ last }) => (last === this.lesson ? {} : { last: this.lesson, section: "" }));
    addEventListener("scroll", this.onScroll, true);
  }

  disconnectedCallback() {
    this.sight.disconnect();
    removeEventListener("scroll", this.onScroll, true);
    clearTimeout(this.rest);
  }
}

/** Follows the stored reading, also after Back or a visit in another tab. */
class Following extends HTMLElement {
  life = new AbortController();

  connectedCallback() {
    const { signal } = (this.life = new AbortController());
    const follow = async () => this.show([...this.querySelectorAll("a")], await reading());
    for (const type of ["focus", "pageshow"]) addEventListener(type, follow, { signal });
    follow();
  }

  /** @type {(links: HTMLAnchorElement[], stored: Awaited<ReturnType<typeof reading>>) => void} */
  show(links, { read }) {
    for (const link of links) link.toggleAttribute("data-read", read.includes(slugOf(link)));
  }

  disconnectedCallback() {
    this.life.abort();
  }
}

const slugOf = (/** @type {HTMLElement} */ link) => link.dataset.lesson ?? "";

/** Shows one of its links: to the start, or to where the next unfinished lesson was left. */
class WayIn extends Following {
  /** @type {Following["show"]} */
  show([start, ...lessons], { read, last, section }) {
    const at = lessons.map(slugOf).indexOf(last);
    const ahead = at < 0 ? [] : [...lessons.slice(at), ...lessons];
    const shown = ahead.find((link) => !read.includes(slugOf(link))) ?? start;
    for (const link of [start, ...lessons]) link.hidden = link !== shown;
    shown.hash = section && slugOf(shown) === last ? `lab-text-${section}` : "";
  }
}

customElements.define("lab-reading", Reading);
customElements.define("lab-course", Following);
customElements.define("lab-way-in", WayIn);
