// A lecture's words. They come as HTML from gcn_lab/present/markup.py, which lets no teacher's tag by.

import { element } from "../helpers/dom.js";

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} html
 * @param {string} name Its class, without the prefix.
 */
export const marked = (tag, html, name = "") =>
  Object.assign(element(tag, name ? { class: `lab-${name}` } : {}), { innerHTML: html });

/** @type {(name: string, html: string) => HTMLElement[]} */
export const line = (name, html) => (html ? [marked("p", html, name)] : []);

/** @type {(name: string, html: string) => HTMLElement[]} Paragraphs, lists and formulas. */
export const block = (name, html) => (html ? [marked("div", html, `${name} lab-marked`)] : []);

/** @type {(html: string) => string} */
export const unmarked = (html) => String(marked("span", html).textContent);
