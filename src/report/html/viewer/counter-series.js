// The counters that html_counters.c puts in the page, and their values at a time or in a range.
// Touches no document.

import { formatValue } from "./format.js";

/**
 * One series, by column. A point stands for all the readings in a bucket.
 * @typedef {object} Counter
 * @property {string} chart Those with the same one share a scale.
 * @property {string} name
 * @property {"bytes" | "count" | "cores" | "percent" | "per second"} unit
 * @property {boolean} isLimit
 * @property {number[]} time
 * @property {number[]} length A rate is of so long before its time. 0 for a level.
 * @property {number[]} value The mean of a rate, or the last reading of a level.
 * @property {number[]} highest Of its readings.
 */

/** A level is not known for longer than this before its first reading, or after its last. */
const MARGIN = 0.5e9;

/**
 * @param {number} value
 * @param {Counter["unit"]} unit
 */
export function formatCounter(value, unit) {
    if (unit === "bytes" || unit === "count") return formatValue(value, unit);
    if (unit === "cores") return `${value.toFixed(2)} cores`;
    return value.toFixed(1) + (unit === "percent" ? "%" : "/s");
}

/** @param {Counter} counter */
export function isRate({ length }) {
    return length[0] > 0;
}

/**
 * The point of a rate that covers a time, or the nearest of a level; -1 if there is none.
 * @param {Counter} counter
 * @param {number} at
 */
export function pointAt(counter, at) {
    const { time, length } = counter;
    const after = time.findIndex((end) => end >= at);
    if (isRate(counter)) return after >= 0 && time[after] - length[after] <= at ? after : -1;
    if (after > 0) return at - time[after - 1] < time[after] - at ? after - 1 : after;
    const nearest = after === 0 ? 0 : time.length - 1;
    return Math.abs(time[nearest] - at) <= MARGIN ? nearest : -1;
}

/**
 * The mean of a rate, or a level at the two ends of the range.
 * @param {Counter} counter
 * @param {number} from
 * @param {number} to
 * @returns {string} "" if it has no point there.
 */
export function describeCounter(counter, from, to) {
    const { time, length, value, unit } = counter;
    if (isRate(counter)) {
        let [sum, covered] = [0, 0];
        time.forEach((end, point) => {
            const overlap = Math.max(0, Math.min(end, to) - Math.max(end - length[point], from));
            sum += overlap * value[point];
            covered += overlap;
        });
        return covered > 0 ? formatCounter(sum / covered, unit) : "";
    }
    const ends = [Math.max(from, time[0]), Math.min(to, time[time.length - 1])];
    if (ends[0] > ends[1] + MARGIN) return "";
    const texts = ends.map((at) => formatCounter(value[pointAt(counter, at)], unit));
    return [...new Set(texts)].join(" → ");
}
