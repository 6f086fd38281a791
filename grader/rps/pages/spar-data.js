// What rps/spar.c gives the practice page.

/** @typedef {ReplayData & { entrants: Entrant[] }} SparData */

/**
 * @typedef {object} Entrant
 * @property {string} name
 * @property {"student" | "bot"} kind
 * @property {number} [lead] The student's mean lead over this bot.
 * @property {number} [change] In that, since the student last sparred.
 * @property {number} [aim]
 * @property {string} [hint]
 * @property {undefined} [rank] Nobody is ranked in practice.
 */

const data = /** @type {SparData} */ (pageData());
