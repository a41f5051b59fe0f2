// What every source tells the page when it cannot give what was asked for.

/** Its message is for the visitor, in their language. It has none if the fault is ours. */
export class Refusal extends Error {}

export const connection = Object.assign(new EventTarget(), { away: false });

/** @param {boolean} away */
export function noteAway(away) {
  if (connection.away === away) return;
  connection.away = away;
  connection.dispatchEvent(new Event("change"));
}
