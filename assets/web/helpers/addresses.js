// Where the lab is. Its scripts are joined into files at ROOT/lab/BUILD/.

export const FILES = new URL(".", import.meta.url);
export const ROOT = new URL("../../", FILES);
export const BUILD = String(FILES.pathname.split("/").at(-2));
