// What rps/replay_page.c gives both of the game's pages. Each page's own data has this, and its entrants.

/** @typedef {{ rounds: number, repeats: number, kept: Kept }} ReplayData */

/**
 * How much of each match the page holds, and how it is written. rps/replays.c chooses.
 * @typedef {object} Kept
 * @property {string} digits
 * @property {number} countWidth The digits in a count.
 * @property {number} repeats
 * @property {boolean} tables Whether each side's answers to the other's last move are counted.
 * @property {number[]} runStarts Where each run of rounds whose moves are kept begins.
 * @property {number} runLength
 */
