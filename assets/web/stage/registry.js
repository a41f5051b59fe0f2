// The views and tools that a stage can hold. An entry fills these, and the stage imports none.

/** @type {Record<string, ViewFactory<any>>} */
export const VIEWS = {};

/** @type {Record<string, (root: HTMLElement, spec: any, context: Parameters<Tool<{}>>[2]) => unknown>} */
export const TOOLS = {};
