// @ts-check
// What the routes answer; see puzzles/setup/shown.py and api/play_boards.py.

/**
 * @typedef {Record<string, string>} Link the keys of the page's address
 * @typedef {Record<string, any>} Setup a link, and `tapping`
 * @typedef {{ do: string } & Record<string, any>} Edit see puzzles/setup/edits.py
 * @typedef {(edit: Edit) => void} Act
 *
 * @typedef {{ rules: string, house: string }} Rules
 * @typedef {{ title: string, rules: string, house?: string }} Game a saved set has `house`
 *
 * @typedef {object} Facts what web/analyze/shell.py knows
 * @property {Game[]} games
 * @property {string} lastGame
 * @property {{ id: string, fields: Link } | null} order
 * @property {string} origin
 * @property {number} uploadBytes
 *
 * @typedef {object} Deck
 * @property {string} rules
 * @property {string} house
 * @property {string} noun
 * @property {string[][]} suits
 * @property {number} copies
 * @property {string} joker
 * @property {number} jokers
 * @property {string[]} special_jokers every copy
 * @property {boolean} has_opening
 * @property {number | null} turn_seconds
 *
 * @typedef {Record<string, string[]>} Meanings by a joker's place
 * @typedef {{ cards: string[], fault: string | null, locked: boolean, stands_for: Meanings }} Meld
 * @typedef {{ table: Meld[], hand: string[], last: number | null, points: number }} Entered
 *
 * @typedef {object} Asked
 * @property {Record<string, unknown>} keys
 * @property {string} objective
 * @property {boolean} opened
 * @property {{ card: string, pin: string }[]} hand
 * @property {{ cards: string[], alone: boolean }[]} melds
 * @property {string[]} notes
 *
 * @typedef {object} Shown
 * @property {Setup} position
 * @property {Deck} deck
 * @property {Entered | null} entered
 * @property {Asked | null} asked
 * @property {{ field: string, text: string } | null} mistake
 * @property {string} broken_meld
 * @property {string} missing_pins
 *
 * @typedef {import("../common/protocol.js").Joker} Joker
 * @typedef {import("../common/protocol.js").Step & { jokers: Joker[] }} Frame
 *
 * @typedef {object} Play
 * @property {string} size
 * @property {boolean} keeps_jokers
 * @property {string | null} idea
 * @property {string[]} played
 * @property {string[]} left
 * @property {string} table
 * @property {string[]} cards by number
 * @property {number[]} held
 * @property {Frame} start
 * @property {Frame[]} steps
 * @property {number} moved cards of the table
 * @property {boolean} [is_simplest] set by the page
 *
 * @typedef {{ text: string, added: string[], removed: string[], board: Play }} Repaired
 *
 * @typedef {{ card: string, copies: number, cards_played: number, wins: boolean, points?: number }} Out
 *
 * @typedef {object} Solved
 * @property {string} status
 * @property {number} cards_played
 * @property {number} points
 * @property {boolean} goes_out
 * @property {{ plays: Play[], advice: Play | null, notes: string[], puzzle_file: string }} boards
 * @property {{ card: string, text: string }} [why]
 * @property {{ text: string, cards: Out[] }} [outs]
 * @property {{ kind: string, reason: string, warning: string, win_chance: number }} [advice]
 */

export {};
