// The name under which the browser keeps a visitor's work. In a course system each student has
// their own, which site/course.js notes for the package's folder, so that new tabs find it too.

import { ROOT } from "./addresses.js";

function studentsOwn() {
  try {
    return localStorage.getItem(`gcn-lab/storage/${ROOT}`);
  } catch {
    return null; // a frame in another site's page may have no storage
  }
}

export const STORAGE_NAME = studentsOwn() ?? "gcn-lab";
