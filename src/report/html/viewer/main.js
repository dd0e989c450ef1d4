// Starts the page: the theme, the profile, the search box and the keys that work anywhere.

import { App } from "./app.js";
import { byId } from "./dom.js";
import { unpackProfile } from "./profile.js";
import { NO_METHOD } from "./stacks.js";
import { readState, viewsOf } from "./state.js";

const SYSTEM_IS_DARK = matchMedia("(prefers-color-scheme: dark)");

/**
 * @param {boolean} dark
 * @param {App} [app]
 */
function setTheme(dark, app) {
    document.documentElement.dataset.theme = dark ? "dark" : "light";
    app?.retheme();
}

/**
 * @param {App} app
 * @returns {Record<string, (() => void) | undefined>}
 */
function shortcutsOf(app) {
    const { profile, state } = app;
    /** @param {(method: number) => void} act */
    const withSelected = (act) => () => app.selectedMethod !== NO_METHOD && act(app.selectedMethod);
    const views = viewsOf(profile).map(([view], index) => {
        const show = () => {
            app.update({ view });
            byId(view).focus();
        };
        return [String(index + 1), show];
    });
    return {
        ...Object.fromEntries(views),
        "/": () => /** @type {HTMLInputElement} */ (byId("search")).select(),
        "?": () => /** @type {HTMLDialogElement} */ (byId("help")).showModal(),
        escape: () => app.stepBack(),
        n: () => app.flame.nextMatch(),
        i: () => app.update({ inverted: !state.inverted }),
        a: () => app.update({ addresses: !state.addresses }),
        p: () => app.update({ physical: !state.physical }),
        r: () =>
            profile.routes.length > 1 && app.update({ by: state.by === "route" ? "" : "route" }),
        f: withSelected((method) => app.focusOn(method, state.inverted)),
        c: withSelected((method) => app.showNeighbours(method)),
        t: () => setTheme(document.documentElement.dataset.theme !== "dark", app),
        e: () => {
            const { view } = state;
            const names = profile.events.map(({ name }) => name);
            app.update({ event: names[(names.indexOf(state.event) + 1) % names.length] });
            if (state.view !== view) byId(state.view).focus();
        },
    };
}

/** @param {App} app */
function listen(app) {
    const shortcuts = shortcutsOf(app);
    const search = /** @type {HTMLInputElement} */ (byId("search"));
    search.oninput = () => app.update({ search: search.value });
    search.onkeydown = ({ key }) => {
        if (key === "Enter") app.flame.nextMatch();
        if (key === "Escape") app.update({ search: "" });
        if (key === "Enter" || key === "Escape") byId(app.state.view).focus();
    };
    byId("trace").onkeydown = ({ key }) => {
        if (key === "Escape") app.update({ trace: "" });
        if (key === "Enter" || key === "Escape") byId(app.state.view).focus();
    };
    window.onpopstate = () => app.update(readState(app.profile, location.hash.slice(1)));
    document.onkeydown = (event) => {
        const typing =
            event.target instanceof HTMLInputElement || event.target instanceof HTMLSelectElement;
        if (typing || event.altKey || document.querySelector("dialog[open]")) return;
        // The browser's own search cannot see into a canvas.
        const key = event.key.toLowerCase();
        const action = shortcuts[!event.ctrlKey && !event.metaKey ? key : key === "f" ? "/" : ""];
        if (action) event.preventDefault();
        action?.();
    };
    byId("theme").onclick = shortcuts.t ?? null;
    byId("show-help").onclick = shortcuts["?"] ?? null;
    SYSTEM_IS_DARK.onchange = () => setTheme(SYSTEM_IS_DARK.matches, app);
}

setTheme(SYSTEM_IS_DARK.matches);
try {
    const app = new App(await unpackProfile(byId("profile").textContent));
    listen(app);
    document.body.setAttribute("aria-busy", "false");
    byId(app.state.view).focus();
} catch (error) {
    byId("failure").hidden = false;
    byId("failure").textContent =
        `This page cannot be read (${error}). The file may be cut short, ` +
        "or the browser older than 2023. Write it again with cameo report.";
}
