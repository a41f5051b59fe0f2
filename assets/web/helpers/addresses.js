// Where the lab is. Its scripts are joined into files at ROOT/lab/BUILD/.

export const FILES = new URL(".", import.meta.url);
export const ROOT = new URL("../../", FILES);
export const BUILD = String(FILES.pathname.split("/").at(-2));

/** @type {(name: string) => Promise<any>} A library of assets/vendor/. */
export const library = (name) => import(new URL(`vendor/${name}.js`, FILES).href);
