// How a request, and where the time of one or of a route went, are put into words and a bar.

import { capitalise, shortName } from "./describe.js";
import { make } from "./dom.js";
import { formatShare, formatTime } from "./format.js";
/** @import { Profile } from "./profile.js" */
/** @import { ListedRequest, Place, Site, TimeSpent } from "./request-types.js" */

/** A kind or a place with less of the time is not named. */
const LEAST_SHARE = 0.005;

/** @param {{duration: number, partial: boolean}} request */
export function formatLength({ duration, partial }) {
    return `${partial ? ">" : ""}${formatTime(duration)}`;
}

/** @param {ListedRequest} request */
export function makeStatus({ status, unfinished, failed }) {
    const text = unfinished ? "unfinished" : String(status || "no response");
    return failed ? make("span.failed", `${text}, failed`) : make("span", text);
}

/**
 * @param {Profile} profile
 * @param {TimeSpent} time
 * @returns {{kind: number, value: number, text: string}[]} Longest first.
 */
function kindsOf({ requests }, { byKind, elapsed }) {
    return byKind
        .map((value, kind) => {
            return { kind, value, text: `${formatShare(value, elapsed)} ${requests?.kinds[kind]}` };
        })
        .filter(({ value }) => value > elapsed * LEAST_SHARE)
        .sort((a, b) => b.value - a.value);
}

/**
 * @param {Profile} profile
 * @param {TimeSpent} time
 */
export function makeTimeBar(profile, time) {
    const kinds = kindsOf(profile, time);
    const parts = kinds.map(({ kind, value }) => {
        const part = make(`i.time-${kind}`);
        part.style.flexGrow = String(value);
        return part;
    });
    const words = kinds.map(({ text }) => text).join(", ");
    const bar = make("span.time-bar", ...parts);
    return Object.assign(bar, { role: "img", title: words, ariaLabel: words });
}

/**
 * @param {Profile} profile
 * @param {Site} site
 */
function describeSite({ methods }, { method, file, line }) {
    return shortName(methods[method]) + (line ? ` (${file}:${line})` : "");
}

/**
 * @param {Profile} profile
 * @param {Place} place
 */
export function makePlace(profile, { kind, site, caller, call }) {
    const details = [
        call !== undefined && ` in ${shortName(profile.methods[call])}`,
        caller && ` from ${describeSite(profile, caller)}`,
    ];
    const place = make(
        "span",
        make(`i.dot.time-${kind}`),
        capitalise(profile.requests?.kinds[kind] ?? "?"),
        site && ` at ${describeSite(profile, site)}`,
        make("span.faint", ...details),
    );
    return Object.assign(place, { title: place.textContent });
}

/**
 * The bar with its key, and the places that took longest.
 * @param {Profile} profile
 * @param {TimeSpent} time
 * @param {number} count Of the requests that it is the time of. Places show the time of one.
 * @param {number} maxPlaces
 */
export function makeTimeSpent(profile, time, count, maxPlaces) {
    const { samples, elapsed } = time;
    const keys = kindsOf(profile, time).map(({ kind, text }) =>
        make("li", make(`i.dot.time-${kind}`), text),
    );
    if (samples > 0 && samples < (profile.requests?.minSamples ?? 0))
        keys.push(make("li.faint", `rough: ${samples} sample${samples > 1 ? "s" : ""}`));
    const places = time.places
        .filter((place) => place.site && place.time > elapsed * LEAST_SHARE)
        .slice(0, maxPlaces)
        .map((place) =>
            make(
                "li.clip",
                make("b", formatTime(place.time / count)),
                " ",
                makePlace(profile, place),
            ),
        );
    return make(
        "div.time-spent",
        makeTimeBar(profile, time),
        make("ul.time-keys", ...keys),
        make("ul.places", ...places),
    );
}
