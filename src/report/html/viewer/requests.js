// The view of routes and of the slowest requests, and the heading of the one that is open.

import { capitalise } from "./describe.js";
import { byId, fill, make, makeButton } from "./dom.js";
import { formatCount, formatMoment, formatShare, formatTime, formatValue } from "./format.js";
import { traceMatcher } from "./groups.js";
import { explainTrace } from "./pickers.js";
import { timeOf } from "./profile.js";
import { formatLength, makePlace, makeStatus, makeTimeBar, makeTimeSpent } from "./request-time.js";
import { Table } from "./table.js";
/** @import { Update } from "./controls.js" */
/** @import { Content } from "./dom.js" */
/** @import { Profile, Unit } from "./profile.js" */
/** @import { ListedRequest, Requests, RouteFigures } from "./request-types.js" */
/** @import { State } from "./state.js" */
/** @import { Column } from "./table.js" */

/** @type {Column<{route: string}>} */
const ROUTE_COLUMN = {
    title: "Route",
    key: ({ route }) => route,
    cell: ({ route }) => Object.assign(make("span", route), { title: route }),
};

/**
 * @param {Profile} profile
 * @param {Requests} requests
 * @returns {Column<RouteFigures>[]}
 */
function routeColumns(profile, { routes, minSamples }) {
    const whole = routes.reduce((sum, { elapsed }) => sum + elapsed, 0);
    /** @type {(title: string, key: (row: RouteFigures) => number, cell: (row: RouteFigures) => Content) => Column<RouteFigures>} */
    const figure = (title, key, cell) => ({ title, width: 88, key, cell });
    /** @param {"p50" | "p99"} name */
    const percentile = (name) =>
        figure(
            name,
            (row) => row[name],
            (row) => (row.count ? formatTime(row[name]) : "-"),
        );
    /** @type {(title: string, name: "cpu" | "alloc", unit: Unit) => Column<RouteFigures>} */
    const each = (title, name, unit) =>
        figure(
            title,
            (row) => row[name].value,
            (row) => {
                const { value, samples } = row[name];
                return samples ? (samples < minSamples ? "~" : "") + formatValue(value, unit) : "-";
            },
        );
    return [
        ROUTE_COLUMN,
        {
            ...figure(
                "Time",
                (row) => row.elapsed,
                (row) => formatShare(row.elapsed, whole),
            ),
            bar: (row) => row.elapsed / (whole || 1),
        },
        figure(
            "Requests",
            (row) => row.count,
            (row) => formatCount(row.count),
        ),
        figure(
            "Errors",
            (row) => row.errors,
            ({ errors }) => make(errors ? "span.failed" : "span.faint", formatCount(errors)),
        ),
        percentile("p50"),
        percentile("p99"),
        figure(
            "Longest",
            (row) => row.longest.duration,
            (row) => formatLength(row.longest),
        ),
        each("CPU each", "cpu", "nanoseconds"),
        each("Alloc each", "alloc", "bytes"),
        timeColumn(profile),
    ];
}

/**
 * @param {Profile} profile
 * @returns {Column<RouteFigures | ListedRequest>}
 */
function timeColumn(profile) {
    return {
        title: "Spent",
        width: 130,
        key: ({ time }) => String(time.byKind.indexOf(Math.max(...time.byKind))),
        cell: ({ time }) => makeTimeBar(profile, time),
    };
}

/**
 * @param {Profile} profile
 * @returns {Column<ListedRequest>[]}
 */
function requestColumns(profile) {
    /** @param {ListedRequest} request */
    const longestPlace = ({ time }) => time.places[0] && makePlace(profile, time.places[0]);
    return [
        { title: "Length", width: 88, key: (row) => row.duration, cell: formatLength },
        { ...ROUTE_COLUMN, width: 250 },
        {
            title: "At",
            width: 88,
            key: (row) => row.start,
            cell: (row) => formatMoment(row.start, 1e6),
        },
        {
            title: "Status",
            width: 100,
            key: (row) => 1000 * Number(row.failed) + row.status,
            cell: makeStatus,
        },
        timeColumn(profile),
        {
            title: "Longest part",
            key: (row) => longestPlace(row)?.textContent ?? "",
            cell: longestPlace,
        },
    ];
}

/** @param {Requests} requests */
function explainFigures({ routes, minSamples }) {
    const partial = routes.reduce((sum, route) => sum + route.partial, 0);
    const isRough = routes.some(
        ({ cpu, alloc }) => Math.min(cpu.samples, alloc.samples) < minSamples,
    );
    return make(
        "p.faint",
        isRough && `~ rests on fewer than ${minSamples} samples, and - on none. `,
        partial > 0 &&
            `Only Time and Longest count the ${formatCount(partial)} that crossed an end of the recording.`,
    );
}

export class RequestTables {
    #routeTime = make("div");
    #list = make("div");
    /** What the list was last narrowed to. While that holds, it keeps its order and its place. */
    #narrowedTo = "";
    #route = "";

    /**
     * @param {Profile} profile
     * @param {Requests} requests
     * @param {Update} update
     * @param {(request: number) => void} open
     */
    constructor(profile, requests, update, open) {
        const { routes, listed } = requests;
        this.profile = profile;
        this.requests = requests;
        /** @type {Table<RouteFigures>} */
        this.routes = new Table("Time", 10, ({ route }) =>
            update({ route: route === this.#route ? "" : route }),
        );
        this.routes.isCurrent = ({ route }) => route === this.#route;
        /** @type {Table<ListedRequest>} */
        this.slowest = new Table("Length", 30, (request) => open(listed.indexOf(request) + 1));
        this.routes.element.id = "route-table";
        this.slowest.element.id = "request-table";
        this.#routeTime.id = "route-time";
        const keys = requests.kinds.map((kind, index) =>
            make("li", make(`i.dot.time-${index}`), capitalise(kind)),
        );
        fill(byId("time-legend"), ...keys);
        if (routes.length === 0)
            fill(byId("requests"), make("p.empty", "No request was recorded."));
        else
            fill(
                byId("requests"),
                make(
                    "h2",
                    "Routes ",
                    make(
                        "span.faint",
                        "In the whole recording. Click one for where its time goes.",
                    ),
                ),
                this.routes.show(routeColumns(profile, requests), routes),
                explainFigures(requests),
                this.#routeTime,
                this.#list,
            );
    }

    /** @param {State} state */
    show(state) {
        const narrowedTo = JSON.stringify([state.route, state.trace, state.range]);
        if (narrowedTo === this.#narrowedTo) return;
        this.#narrowedTo = narrowedTo;
        this.#route = state.route;
        this.routes.markCurrent();
        this.#showRouteTime();
        this.#showList(state);
    }

    #showRouteTime() {
        const figures = this.requests.routes.find(({ route }) => route === this.#route);
        if (!figures?.count) return void fill(this.#routeTime);
        const { route, time, count } = figures;
        const mean = make("span.faint", `${formatTime(time.elapsed / count)} on average`);
        fill(
            this.#routeTime,
            make("h2", `${route} `, mean),
            makeTimeSpent(this.profile, time, count, 5),
        );
    }

    /** @param {State} state */
    #showList(state) {
        const { profile } = this;
        const { listed, routes } = this.requests;
        const [from, to] = state.range?.map((bucket) => timeOf(profile, bucket)) ?? [-1, Infinity];
        const hasTrace = traceMatcher(state.trace);
        const rows = listed.filter(
            ({ route, trace, start, end }) =>
                (!state.route || route === state.route) &&
                hasTrace(trace) &&
                end > from &&
                start < to,
        );
        const all = routes.reduce((sum, { count, partial }) => sum + count + partial, 0);
        const held =
            listed.length < all
                ? ` The page lists ${formatCount(listed.length)} of ${formatCount(all)}.`
                : "";
        const none =
            explainTrace(profile, state) ?? `No listed request is in this selection.${held}`;
        fill(
            this.#list,
            make(
                "h2",
                "Slowest requests ",
                rows.length > 0 && make("span.faint", `Click one for its own profile.${held}`),
            ),
            rows.length > 0
                ? this.slowest.show(requestColumns(profile), rows)
                : make("p.empty", none),
        );
    }
}

/**
 * @param {Profile} profile
 * @param {number} number Of the open request, or 0.
 * @param {() => void} close
 */
export function showOpenRequest(profile, number, close) {
    const request = profile.requests?.listed[number - 1];
    const box = byId("open-request");
    box.hidden = !request;
    if (!request || box.dataset.number === String(number)) return;
    box.dataset.number = String(number);
    const back = makeButton("button.toggle", close, "← All requests");
    const facts = [
        make("span", "status ", makeStatus(request)),
        make("span", `at ${formatMoment(request.start, 1e6)}`),
        request.trace !== "" && make("span", "trace ", make("span.whole", request.trace)),
    ];
    fill(
        box,
        make(
            "div.heading",
            Object.assign(back, { id: "all-requests", title: "Go back (Esc)" }),
            make("h2.clip", request.route),
            make("h2", formatLength(request)),
            make("span.facts.faint", ...facts),
        ),
        makeTimeSpent(profile, request.time, 1, 3),
    );
}
