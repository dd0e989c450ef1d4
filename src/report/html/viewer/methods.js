// The table of methods, and beside it the callers and callees of the chosen one.

import { capitalise, kindOf, makeBriefName, makeChange, makeFullName } from "./describe.js";
import { methodFacts, shortName } from "./describe.js";
import { byId, fill, make, makeButton, makeDefinitions } from "./dom.js";
import { formatCount, formatShare, formatValue } from "./format.js";
import { NO_METHOD } from "./stacks.js";
import { Table } from "./table.js";
import { sumsOf, typeColumns, typeFacts, typeRows } from "./types.js";
import { wordsOf } from "./words.js";
/** @import { Amount, Measure, MethodSums } from "./measure.js" */
/** @import { Matches } from "./search.js" */
/** @import { Column } from "./table.js" */

/** @typedef {{method: number, total: Amount}} MethodRow */

/**
 * @template {MethodRow} Row
 * @param {Measure} measure
 * @param {string} title
 * @param {(row: Row) => number} read
 * @returns {Column<Row>}
 */
function valueColumn(measure, title, read) {
    return {
        title,
        width: 88,
        key: read,
        cell: (row) => formatValue(read(row), measure.event.unit),
    };
}

/**
 * @template {MethodRow} Row
 * @param {string} title
 * @param {(row: Row) => number} read
 * @param {number} whole
 * @returns {Column<Row>}
 */
function shareColumn(title, read, whole) {
    /** @param {Row} row */
    const bar = (row) => (whole > 0 ? read(row) / whole : 0);
    return { title, width: 80, key: read, bar, cell: (row) => formatShare(read(row), whole) };
}

/**
 * @template {MethodRow} Row
 * @param {Measure} measure
 * @param {string} title
 * @param {(row: Row) => Amount} read
 * @returns {Column<Row>}
 */
function changeColumn(measure, title, read) {
    /** @param {Row} row */
    const key = (row) => measure.changeOf(read(row)).change;
    return { title, width: 112, key, cell: (row) => makeChange(measure, read(row)) };
}

/**
 * @param {Measure} measure
 * @returns {Column<MethodRow>}
 */
function nameColumn({ profile }) {
    const { methods } = profile;
    return {
        title: wordsOf(profile).method,
        key: ({ method }) => shortName(methods[method]).toLowerCase(),
        cell: ({ method, total }) => makeBriefName(methods[method], kindOf(methods[method], total)),
    };
}

/**
 * @param {Measure} measure
 * @returns {(Column<MethodSums> | false)[]}
 */
function amountColumns(measure) {
    const { whole, event } = measure;
    if (measure.profile.comparison)
        return [
            changeColumn(measure, "Self change", (row) => row.self),
            valueColumn(measure, "Before", (row) => measure.changeOf(row.self).before),
            valueColumn(measure, "After", (row) => measure.changeOf(row.self).after),
            changeColumn(measure, "Total change", (row) => row.total),
        ];
    return [
        valueColumn(measure, "Self", (row) => row.self.value),
        shareColumn("Self %", (row) => row.self.value, whole.value),
        valueColumn(measure, "Total", (row) => row.total.value),
        shareColumn("Total %", (row) => row.total.value, whole.value),
        event.hasStates && valueColumn(measure, "Waiting", (row) => row.total.other),
        event.unit === "bytes" && {
            title: capitalise(event.counted),
            width: 100,
            key: (row) => row.total.count,
            cell: (row) => formatCount(row.total.count),
        },
    ];
}

export class Methods {
    /** The method that the side panel is about, or NO_METHOD for the table's first. */
    chosen = NO_METHOD;
    /** The method in the side panel now. */
    current = NO_METHOD;
    /** @type {Measure | undefined} */
    #measure;
    /** @type {Table<MethodSums>} */
    #table = new Table("", 100, (row) => this.#choose(row.method));

    /** @param {(method: number, inverted: boolean) => void} onFocus */
    constructor(onFocus) {
        this.onFocus = onFocus;
        this.#table.isCurrent = (row) => row.method === this.current;
        fill(byId("method-table"), this.#table.element);
    }

    /**
     * @param {Measure} measure
     * @param {Matches | undefined} matches
     */
    show(measure, matches) {
        this.#measure = measure;
        const { heap } = measure.profile;
        const rows = heap ? typeRows(measure, heap) : [...measure.methods.values()];
        /** @type {Column<MethodSums>} */
        const module = {
            title: "Module",
            width: 170,
            key: (row) => measure.profile.methods[row.method].module,
            cell: (row) => make("span.faint", measure.profile.methods[row.method].module),
        };
        this.#table.show(
            heap
                ? typeColumns(measure, heap)
                : [...amountColumns(measure), nameColumn(measure), module],
            matches ? rows.filter((row) => matches.methods[row.method]) : rows,
        );
        this.#choose(this.chosen);
    }

    /** @param {number} method */
    #choose(method) {
        const measure = this.#measure;
        const sums = (measure && sumsOf(measure, method)) ?? this.#table.first;
        this.chosen = method;
        this.current = sums?.method ?? NO_METHOD;
        this.#table.markCurrent();
        if (!measure || !sums) return void fill(byId("neighbours"));
        const about = measure.profile.methods[sums.method];
        const hadFocus = byId("neighbours").contains(document.activeElement);
        const panel = fill(
            byId("neighbours"),
            make("p", makeFullName(about, kindOf(about, sums.total))),
            makeDefinitions(
                about.type?.method === sums.method
                    ? typeFacts(measure, about.type)
                    : methodFacts(measure, about, sums.total, sums.self),
            ),
            ...this.#makeNeighbours(measure, sums, "callers"),
            ...this.#makeNeighbours(measure, sums, "callees"),
        );
        if (hadFocus) panel.querySelector("button")?.focus();
    }

    /**
     * @param {Measure} measure
     * @param {MethodSums} sums
     * @param {"callers" | "callees"} side
     */
    #makeNeighbours(measure, sums, side) {
        const rows = [...measure.neighbours(sums.method, side)].map(([method, total]) => {
            return { method, total };
        });
        const words = wordsOf(measure.profile);
        const title = `${words[side]} `;
        if (rows.length === 0) return [make("h2", title, make("span.faint", "none"))];
        /** @type {(Column<MethodRow> | false)[]} */
        const columns = [
            measure.profile.comparison
                ? changeColumn(measure, "Change", (row) => row.total)
                : valueColumn(measure, words.total, (row) => row.total.value),
            !measure.profile.heap &&
                shareColumn("Share", (row) => row.total.value, sums.total.value),
            nameColumn(measure),
        ];
        /** @type {Table<MethodRow>} */
        const table = new Table("", 8, (row) => this.#choose(row.method));
        table.element.id = side;
        const focus = () => this.onFocus(sums.method, side === "callers");
        const link = makeButton("button.link.faint", focus, "as a flame graph");
        return [make("h2", title, link), table.show(columns, rows)];
    }
}
