// The types of what html_requests.c puts in the page. Times are as in profile.js.

/** @typedef {{method: number, file: string, line: number}} Site A line of 0 is not known. */

/**
 * @typedef {object} Place
 * @property {number} time
 * @property {number} kind An index into the kinds of Requests.
 * @property {Site} [site] The innermost frame of the program's own.
 * @property {Site} [caller]
 * @property {number} [call] The library's method that the site called.
 */

/**
 * @typedef {object} TimeSpent
 * @property {number} elapsed
 * @property {number} samples That it rests on.
 * @property {number[]} byKind They add up to `elapsed`.
 * @property {Place[]} places The longest few, longest first.
 */

/**
 * Only `elapsed` and `longest` count the `partial` requests, which cross an end of the recording.
 * @typedef {object} RouteFigures
 * @property {string} route
 * @property {number} elapsed
 * @property {number} count
 * @property {number} partial
 * @property {number} errors
 * @property {number} p50
 * @property {number} p99
 * @property {{duration: number, partial: boolean}} longest
 * @property {{value: number, samples: number}} cpu For each request.
 * @property {{value: number, samples: number}} alloc
 * @property {TimeSpent} time
 */

/**
 * @typedef {object} ListedRequest
 * @property {string} route
 * @property {string} trace Or "".
 * @property {number} start
 * @property {number} end
 * @property {number} duration
 * @property {boolean} partial Whether the duration is only a lower bound.
 * @property {boolean} unfinished
 * @property {number} status Or 0.
 * @property {boolean} failed
 * @property {TimeSpent} time
 */

/**
 * @typedef {object} Requests
 * @property {string[]} kinds Of time, such as "on the CPU".
 * @property {number} minSamples A figure that rests on fewer is rough.
 * @property {RouteFigures[]} routes
 * @property {ListedRequest[]} listed Longest first. Elsewhere they are numbered from 1.
 */

export {};
