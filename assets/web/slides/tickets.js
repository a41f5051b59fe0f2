// The keys of the rooms that this browser opened, which is how only it can lead them.

import { keptDocument } from "../storage/database.js";

/**
 * @typedef {object} Ticket
 * @property {string} code
 * @property {string} key
 * @property {string} lecture A ready lecture's name, or the digest of the teacher's own.
 * @property {string} title
 * @property {number} opened
 * @property {number} expires
 * @property {boolean} ended
 */

const keptRooms = keptDocument({
  format: "gcn-lab-rooms",
  version: 1,
  rooms: /** @type {Ticket[]} */ ([]),
});

/** @param {Ticket} ticket */
const lasts = ({ expires }) => expires > Date.now();

/** Of the rooms that the server still has. */
export const tickets = async () => (await keptRooms()).rooms.filter(lasts);

/** @param {string | undefined} lecture */
export const openTickets = async (lecture) =>
  (await tickets()).filter((ticket) => ticket.lecture === lecture && !ticket.ended);

/** @param {Ticket} ticket Another tab may have ended its room. */
export const keepTicket = (ticket) =>
  keptRooms(({ rooms }) => {
    const old = rooms.find(({ key }) => key === ticket.key);
    const all = [{ ...ticket, ended: ticket.ended || Boolean(old?.ended) }, ...rooms];
    return { rooms: all.filter((one) => one !== old && lasts(one)) };
  });

/** @param {string} key */
export const removeTicket = (key) =>
  keptRooms(({ rooms }) => ({ rooms: rooms.filter((one) => one.key !== key) }));
