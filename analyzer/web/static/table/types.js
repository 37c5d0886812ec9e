// @ts-check
// What the routes answer; see api/referee.py and score_pad/shown.py.

/**
 * @typedef {object} Checked
 * @property {boolean} legal
 * @property {string | null} reason
 * @property {string} text
 * @property {string[][]} before
 * @property {string[][]} after
 * @property {number[][]} marked_before each is a meld's index, and a card's place in it
 * @property {number[][]} marked_after
 *
 * @typedef {{ points: number, cards: string }} Rack
 * @typedef {{ id: string, went_out: number | null, racks: Rack[] }} Round
 * @typedef {{ id: string, started: number, names: string[] }} EveningTitle
 * @typedef {EveningTitle & { rules: string, house: string, rounds: Round[] }} Evening
 *
 * @typedef {object} Sheet
 * @property {Evening} evening
 * @property {string} game
 * @property {string} noun
 * @property {{ winner: number | null, scores: number[] }[]} scored
 * @property {number[]} totals
 * @property {number | null} leader
 * @property {number | null} match_points
 *
 * @typedef {object} NameRecord
 * @property {string} name
 * @property {number} evenings
 * @property {number} evenings_won
 * @property {number} rounds
 * @property {number} rounds_won
 * @property {number} points
 *
 * @typedef {{ sheet: Sheet | null, is_own: boolean, evenings: EveningTitle[], records: NameRecord[] }} Pad
 * @typedef {{ do: string } & Record<string, any>} Change see score_pad/changes.py
 */

export {};
