// It takes the place of workbench/views.js, since the workbench needs a server.

export const WORKBENCH = {};
