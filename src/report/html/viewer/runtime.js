// The summary of garbage collections and compilations in the selected range.

import { collectionName, makeBriefName } from "./describe.js";
import { byId, fill, make } from "./dom.js";
import { formatCount, formatMoment, formatShare, formatTime, formatValue } from "./format.js";
import { timeOf } from "./profile.js";
import { Table } from "./table.js";
/** @import { Collection, Compilation, Pause, Profile } from "./profile.js" */
/** @import { Column } from "./table.js" */

/** @typedef {{start: number, duration: number}} Span */

/** @param {Span[]} spans */
function totalTime(spans) {
    return spans.reduce((sum, span) => sum + span.duration, 0);
}

/**
 * By nearest rank, so that it is always a duration that occurred.
 * @param {Span[]} spans
 * @param {number} percent
 */
function percentile(spans, percent) {
    const sorted = Float64Array.from(spans, (span) => span.duration).sort();
    return sorted[Math.ceil((sorted.length * percent) / 100) - 1] ?? 0;
}

/**
 * @template Row
 * @param {string} title
 * @param {(row: Row) => number} key
 * @param {(value: number) => string} format
 * @returns {Column<Row>}
 */
function numberColumn(title, key, format) {
    return { title, width: 96, key, cell: (row) => format(key(row)) };
}

/**
 * @param {Span[]} spans
 * @param {string} noun
 * @param {number} elapsed
 */
function makeFigures(spans, noun, elapsed) {
    const figures = [
        [formatCount(spans.length), noun],
        [formatTime(totalTime(spans)), `${formatShare(totalTime(spans), elapsed)} of time`],
        [formatTime(percentile(spans, 50)), "median"],
        [formatTime(percentile(spans, 90)), "p90"],
        [formatTime(percentile(spans, 99)), "p99"],
        [formatTime(percentile(spans, 100)), "longest"],
    ];
    const items = figures.map(([value, label]) => make("li", make("b", value), label));
    return make("ul.figures", ...items);
}

/**
 * @template {Span} T
 * @param {T[]} spans
 * @param {string} title
 * @param {(span: T) => string} groupOf
 */
function makeGroups(spans, title, groupOf) {
    /** @type {Map<string, T[]>} */
    const groups = new Map(spans.map((span) => [groupOf(span), []]));
    for (const span of spans) groups.get(groupOf(span))?.push(span);
    /** @type {Column<[string, T[]]>[]} */
    const columns = [
        { title, key: ([name]) => name },
        numberColumn("Count", ([, members]) => members.length, formatCount),
        numberColumn("Total", ([, members]) => totalTime(members), formatTime),
        numberColumn("Median", ([, members]) => percentile(members, 50), formatTime),
        numberColumn("Longest", ([, members]) => percentile(members, 100), formatTime),
    ];
    return new Table(title, 10).show(columns, [...groups]);
}

/** @type {Column<Span>} */
const START_COLUMN = numberColumn(
    "At",
    (span) => span.start,
    (start) => formatMoment(start, 1e6),
);

/**
 * @param {Pause[]} pauses
 * @param {Collection[]} collections
 * @param {number} elapsed
 */
function makeCollections(pauses, collections, elapsed) {
    /** @param {number} bytes */
    const formatBytes = (bytes) => (bytes ? formatValue(bytes, "bytes") : "");
    /** @type {Column<Pause>[]} */
    const columns = [
        numberColumn("Pause", (pause) => pause.duration, formatTime),
        START_COLUMN,
        numberColumn("Heap after", (pause) => pause.collection?.heap ?? 0, formatBytes),
        { title: "For", key: ({ collection }) => (collection ? collectionName(collection) : "") },
        { title: "Reason", key: (pause) => (pause.collection ?? pause).reason },
    ];
    return [
        make("h2", "Garbage collection"),
        makeFigures(pauses, "pauses", elapsed),
        makeGroups(collections, "Collections", collectionName),
        new Table("Pause", 15).show(columns, pauses),
    ];
}

/**
 * @param {Compilation[]} spans
 * @param {number} elapsed
 */
function makeCompilations(spans, elapsed) {
    /** @type {Column<Compilation>[]} */
    const columns = [
        numberColumn("Took", (span) => span.duration, formatTime),
        START_COLUMN,
        { title: "Tier", width: 130, key: (span) => span.tier },
        {
            title: "Method",
            key: (span) => span.method,
            cell: (span) => makeBriefName({ name: span.method }, "managed"),
        },
    ];
    return [
        make("h2", "JIT compilations"),
        makeFigures(spans, "compiled", elapsed),
        makeGroups(spans, "Tier", (span) => span.tier),
        new Table("Took", 15).show(columns, spans),
    ];
}

/**
 * @param {Profile} profile
 * @param {[number, number]} range In buckets.
 */
export function showRuntime(profile, range) {
    const [from, to] = range.map((bucket) => timeOf(profile, bucket));
    const elapsed = Math.min(to, profile.end) - from;
    /** @param {Span} span */
    const inRange = ({ start }) =>
        (start >= from || range[0] === 0) && (start < to || range[1] === profile.buckets);
    const collections = profile.collections?.filter(inRange);
    const pauses = profile.pauses?.filter(inRange) ?? [];
    const compilations = profile.compilations?.filter(inRange);
    fill(
        byId("runtime"),
        collections && make("div.collections", ...makeCollections(pauses, collections, elapsed)),
        compilations && make("div.compilations", ...makeCompilations(compilations, elapsed)),
    );
}
