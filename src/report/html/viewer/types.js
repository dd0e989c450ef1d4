// The rows, columns and facts that make the table of methods one of a heap's types.

import { capitalise, makeBriefName } from "./describe.js";
import { make } from "./dom.js";
import { formatCount, formatSigned, formatValue } from "./format.js";
import { Amount } from "./measure.js";
/** @import { Content } from "./dom.js" */
/** @import { Heap, HeapType } from "./heap.js" */
/** @import { Measure, MethodSums } from "./measure.js" */
/** @import { Column } from "./table.js" */

const NOTHING = new Amount();

/** @param {number} size */
const formatSize = (size) => formatValue(size, "bytes");

/**
 * A type has its row even if a filter has left it no stack.
 * @param {Measure} measure
 * @param {number} method
 * @returns {MethodSums | undefined}
 */
export function sumsOf({ methods, profile }, method) {
    const { type } = profile.methods[method] ?? {};
    return methods.get(method) ?? (type && { method, self: NOTHING, total: NOTHING });
}

/**
 * @param {Measure} measure
 * @param {Heap} heap
 */
export function typeRows(measure, { types }) {
    return types.flatMap(({ method }) => sumsOf(measure, method) ?? []);
}

/**
 * @param {number} change
 * @param {(size: number) => string} format
 */
function makeSigned(change, format) {
    const style = change === 0 ? "faint" : change > 0 ? "grew" : "shrank";
    return make(`span.${style}`, formatSigned(change, format));
}

/**
 * Each figure of a type: its title, how to read it, and how to show it.
 * @param {Measure} measure
 * @param {Heap} heap
 * @returns {[string, (type: HeapType) => number, (value: number) => Content][]}
 */
function figuresOf({ profile }, heap) {
    if (profile.comparison)
        return [
            ["Change", (it) => it.size - (it.sizeBefore ?? 0), (it) => makeSigned(it, formatSize)],
            ["Before", (it) => it.sizeBefore ?? 0, formatSize],
            ["After", (it) => it.size, formatSize],
            [
                "More objects",
                (it) => it.count - (it.countBefore ?? 0),
                (it) => makeSigned(it, formatCount),
            ],
            ["Objects", (it) => it.count, formatCount],
        ];
    /** @type {ReturnType<typeof figuresOf>} */
    const areas = heap.areas.map((area, index) => [
        capitalise(area),
        (it) => it.areas?.[index] ?? 0,
        (size) => size > 0 && formatSize(size),
    ]);
    return [
        ["Own size", (it) => it.size, formatSize],
        ["Retained", (it) => it.retained ?? 0, formatSize],
        ["Objects", (it) => it.count, formatCount],
        ...areas,
    ];
}

/**
 * @param {Measure} measure
 * @param {Heap} heap
 * @returns {Column<MethodSums>[]}
 */
export function typeColumns(measure, heap) {
    const { methods, comparison } = measure.profile;
    /** @param {MethodSums} row */
    const typeOf = ({ method }) => /** @type {HeapType} */ (methods[method].type);
    const whole = heap.types.reduce((sum, { size }) => sum + size, 0);
    /** @type {Column<MethodSums>[]} */
    const columns = figuresOf(measure, heap).map(([title, read, show], index) => ({
        title,
        width: comparison ? 104 : index < 3 ? 88 : 72,
        key: (row) => read(typeOf(row)),
        cell: (row) => show(read(typeOf(row))),
        bar: !comparison && index < 2 ? (row) => read(typeOf(row)) / whole : undefined,
    }));
    columns.splice(comparison ? columns.length : 3, 0, {
        title: "Type",
        key: (row) => typeOf(row).short.toLowerCase(),
        cell: (row) => makeBriefName(typeOf(row), methods[row.method].kind),
    });
    return columns;
}

/**
 * @param {Measure} measure
 * @param {HeapType} type
 * @returns {([string, Content] | false)[]}
 */
export function typeFacts(measure, type) {
    const heap = /** @type {Heap} */ (measure.profile.heap);
    /** @type {([string, Content] | false)[]} */
    const figures = figuresOf(measure, heap).map(([title, read, show]) => {
        const content = show(read(type));
        return content !== false && [title, content];
    });
    return [...figures, type.module !== "" && ["Module", type.module]];
}
