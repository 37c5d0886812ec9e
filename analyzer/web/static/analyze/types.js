// @ts-check
// What Python tells the Analyze page; see web/analyze/scene.py.

/**
 * @typedef {object} EnteredMeld
 * @property {string[]} cards
 * @property {string | null} fault
 * @property {boolean} locked
 * @property {Record<string, string[]>} standsFor by a joker's place
 *
 * @typedef {{ table: EnteredMeld[], hand: string[], last: number | null }} Entered
 * @typedef {{ layout: number[][], jokers: import("../common/protocol.js").Joker[] }} Frame
 * @typedef {Frame & { text: string, moved: number[] }} Step
 *
 * @typedef {object} Play
 * @property {string} label
 * @property {string} size
 * @property {string | null} idea
 * @property {string[]} played
 * @property {string[]} left
 * @property {string} table
 * @property {string[]} cards by number
 * @property {Frame} start
 * @property {number[]} held
 * @property {Step[]} steps
 * @property {boolean} [asked] the user has just asked to see it
 *
 * @typedef {object} Question
 * @property {string} objective
 * @property {boolean} opened
 * @property {{ card: string, pin: string }[]} hand
 * @property {{ cards: string[], alone: boolean }[]} melds
 *
 * @typedef {object} Scene
 * @property {string} history names the server's history, which a new session starts afresh
 * @property {string} past that history, packed
 * @property {string} version
 * @property {string} client
 * @property {number} done
 * @property {string} notice
 * @property {boolean} canUndo
 * @property {boolean} canTakeBack
 * @property {string} game
 * @property {{ title: string, action: Action }[]} games with the saved rule sets
 * @property {number} chosen
 * @property {string} house
 * @property {number} uploadBytes
 * @property {string} noun
 * @property {string[][]} suits
 * @property {number} copies
 * @property {string} joker
 * @property {number} jokers
 * @property {boolean} hasOpening
 * @property {Record<string, string>} typed
 * @property {Entered | null} entered
 * @property {Question | null} question
 * @property {{ title: string, detail: string }} verdict
 * @property {Play[]} plays
 * @property {string[]} notes
 * @property {{ text: string, field: string } | null} mistake
 *
 * @typedef {object} Action
 * @property {string} do
 * @property {string} [value]
 * @property {string} [field]
 * @property {string | number} [to]
 * @property {string | number} [from]
 * @property {boolean} [alone]
 *
 * @typedef {(action: Action) => void} Act
 */

export {};
