// A sortable table that builds only the rows that someone has asked to see.

import { fill, make, makeButton } from "./dom.js";
import { formatCount } from "./format.js";
/** @import { Content } from "./dom.js" */

/**
 * @template Row
 * @typedef {object} Column
 * @property {string} title
 * @property {number} [width] In pixels. Columns without one share the rest.
 * @property {(row: Row) => number | string} key What it sorts by. Numbers start with the largest.
 * @property {(row: Row) => Content} [cell] By default, the key.
 * @property {(row: Row) => number} [bar] The share of the cell to shade.
 */

/** @template Row */
export class Table {
    element = make("div");
    /** @type {Row[]} */
    #rows = [];
    /** @type {Column<Row>[]} */
    #columns = [];
    #reversed = false;
    #limit = 0;
    /** @type {(row: Row) => boolean} */
    isCurrent = () => false;

    /**
     * @param {string} sortedBy A column's title.
     * @param {number} pageSize
     * @param {(row: Row) => void} [onChoose]
     */
    constructor(sortedBy, pageSize, onChoose) {
        this.sortedBy = sortedBy;
        this.pageSize = pageSize;
        this.onChoose = onChoose;
    }

    /**
     * @param {(Column<Row> | false)[]} columns
     * @param {Row[]} rows The table keeps and reorders them.
     */
    show(columns, rows) {
        this.#columns = columns.filter((column) => column !== false);
        this.#rows = rows;
        this.#limit = this.pageSize;
        this.#sort();
        return this.element;
    }

    /** The row at the top. */
    get first() {
        return /** @type {Row | undefined} */ (this.#rows[0]);
    }

    /** Marks the rows for which `isCurrent` holds, and lets Tab stop at one row only. */
    markCurrent() {
        const lines = this.element.querySelectorAll("tbody tr");
        const current = this.#rows.slice(0, lines.length).findIndex(this.isCurrent);
        lines.forEach((line, index) => {
            line.setAttribute("aria-current", String(index === current));
            line.setAttribute("tabindex", index === Math.max(current, 0) ? "0" : "-1");
        });
    }

    /** @param {Column<Row>} column */
    #isNumeric(column) {
        return this.#rows.length === 0 || typeof column.key(this.#rows[0]) === "number";
    }

    #sort() {
        const column =
            this.#columns.find(({ title }) => title === this.sortedBy) ?? this.#columns[0];
        const descending = this.#isNumeric(column) !== this.#reversed;
        const keyed = this.#rows.map((row) => ({ row, key: column.key(row) }));
        keyed.sort((a, b) => (a.key === b.key ? 0 : a.key < b.key === descending ? 1 : -1));
        this.#rows = keyed.map(({ row }) => row);

        const headings = this.#columns.map((other) => this.#makeHeading(other));
        const order = descending ? "descending" : "ascending";
        headings[this.#columns.indexOf(column)].setAttribute("aria-sort", order);
        const body = make("tbody");
        const more = makeButton("button.link.more", () => {
            this.#limit += 5 * this.pageSize;
            this.#extend(body, more);
        });
        fill(this.element, make("table", make("thead", make("tr", ...headings)), body), more);
        this.#extend(body, more);
    }

    /**
     * @param {HTMLElement} body
     * @param {HTMLElement} more
     */
    #extend(body, more) {
        for (const row of this.#rows.slice(body.children.length, this.#limit))
            body.append(this.#makeLine(row));
        more.hidden = this.#rows.length <= this.#limit;
        more.textContent = `Show more (${formatCount(this.#rows.length - this.#limit)} left)`;
        if (this.onChoose) this.markCurrent();
    }

    /** @param {Column<Row>} column */
    #makeHeading(column) {
        const sortByThis = () => {
            this.#reversed = this.sortedBy === column.title && !this.#reversed;
            this.sortedBy = column.title;
            this.#sort();
            this.element.querySelector("[aria-sort]")?.querySelector("button")?.focus();
        };
        const button = makeButton("button", sortByThis, column.title);
        const heading = make(this.#isNumeric(column) ? "th.number" : "th", button);
        if (column.width) heading.style.width = `${column.width}px`;
        return heading;
    }

    /** @param {Row} row */
    #makeLine(row) {
        const line = make("tr");
        for (const column of this.#columns) {
            const content = column.cell ? column.cell(row) : String(column.key(row));
            const cell = line.appendChild(
                make(this.#isNumeric(column) ? "td.number" : "td", content),
            );
            if (!column.bar) continue;
            cell.classList.add("bar");
            cell.style.setProperty("--share", `${100 * column.bar(row)}%`);
        }
        line.onclick = () => this.onChoose?.(row);
        line.onkeydown = (event) => {
            const { previousElementSibling: ArrowUp, nextElementSibling: ArrowDown } = line;
            const target = { ArrowUp, ArrowDown, Enter: line }[event.key];
            if (!(target instanceof HTMLElement)) return;
            event.preventDefault();
            target.focus();
            // Choosing in a table with no current row replaces the table, so only Enter does that.
            if (target === line || this.#rows.some(this.isCurrent)) target.click();
        };
        return line;
    }
}
