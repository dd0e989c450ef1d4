// An event's value over time, in the columns that the time strip draws. Touches no document.

import { KINDS } from "./profile.js";
/** @import { Measure } from "./measure.js" */
/** @import { Matches } from "./search.js" */

/** The layers of a column, bottom first: the matched samples, the rest by leaf kind, waiting. */
export const MATCHED_LAYER = 0;
export const WAITING_LAYER = KINDS.length + 1;

/** @typedef {{from: number, to: number, layers: number[], value: number}} Bar */

/**
 * Where each bar begins, in buckets. A level holds from one snapshot to the next.
 * @param {Measure} measure
 * @param {number} maxBars
 */
function barStarts({ profile, event }, maxBars) {
    if (event.snapshots) return event.snapshots;
    // A bar of a sample or two would show the sampling period and not the program's behaviour.
    const samples = event.rows.count.reduce((sum, count) => sum + count, 0);
    const bars = Math.min(maxBars, Math.max(50, samples / 4));
    const step = Math.ceil(profile.buckets / bars);
    return Array.from({ length: Math.ceil(profile.buckets / step) }, (_, bar) => bar * step);
}

/**
 * Applies every filter but the range: the strip is what selects that.
 * @param {Measure} measure
 * @param {Matches | undefined} matches
 * @param {number} maxBars How many bars there is room for.
 * @returns {Bar[]}
 */
export function barsOf(measure, matches, maxBars) {
    const { profile, stacks, filter } = measure;
    const { rows } = measure.event;
    const starts = barStarts(measure, maxBars);
    /** @type {Bar[]} */
    const barAt = [];
    const bars = starts.map((from, index) => {
        const to = starts[index + 1] ?? profile.buckets;
        const bar = { from, to, layers: Array(WAITING_LAYER + 1).fill(0), value: 0 };
        for (let bucket = from; bucket < to; bucket++) barAt[bucket] = bar;
        return bar;
    });
    for (let row = 0; row < rows.stack.length; row++) {
        const part = rows.part[row];
        if (!measure.keeps(row) || (filter.part >= 0 && part !== filter.part)) continue;
        const stack = stacks.shown[rows.stack[row]];
        const plain = part === 1 && filter.part < 0 ? WAITING_LAYER : 1 + stacks.kind[stack];
        const bar = barAt[rows.bucket[row]];
        bar.layers[matches?.stacks[stack] ? MATCHED_LAYER : plain] += rows.value[row];
        bar.value += rows.value[row];
    }
    return bars;
}
