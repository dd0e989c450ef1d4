// Small helpers over the document. Text enters the page only as text nodes, never as markup.

/** @typedef {Node | string | false | undefined} Content */

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
export function byId(id) {
    const element = document.getElementById(id);
    if (!element) throw new Error(`the page has no #${id}`);
    return element;
}

/**
 * Replaces the children of `element`, leaving out false and undefined.
 * @template {HTMLElement} T
 * @param {T} element
 * @param {Content[]} content
 */
export function fill(element, ...content) {
    element.replaceChildren(...content.filter((item) => item !== false && item !== undefined));
    return element;
}

/**
 * @param {string} selector A tag and its classes, such as "span.faint.clip".
 * @param {Content[]} content
 */
export function make(selector, ...content) {
    const [tag, ...classes] = selector.split(".");
    const element = document.createElement(tag);
    element.classList.add(...classes);
    return fill(element, ...content);
}

/**
 * @param {string} selector
 * @param {() => void} onClick
 * @param {Content[]} content
 * @returns {HTMLElement}
 */
export function makeButton(selector, onClick, ...content) {
    return Object.assign(make(selector, ...content), { onclick: onClick });
}

/**
 * Replaces the buttons of a group, keeping the keyboard's place among them.
 * @param {HTMLElement} group
 * @param {HTMLElement[]} buttons
 */
export function fillGroup(group, buttons) {
    const focused = [...group.children].findIndex((child) => child === document.activeElement);
    fill(group, ...buttons);
    buttons[focused]?.focus();
}

/**
 * Makes `group` a row of buttons of which one is pressed.
 * @template {string} T
 * @param {HTMLElement} group
 * @param {[T, string][]} choices Each value with its label.
 * @param {T} chosen
 * @param {(value: T) => void} onChoose
 */
export function fillChoices(group, choices, chosen, onChoose) {
    const buttons = choices.map(([value, label]) => {
        const button = makeButton("button", () => onChoose(value), label);
        button.dataset.value = value;
        button.setAttribute("aria-pressed", String(value === chosen));
        return button;
    });
    fillGroup(group, buttons);
}

/** @param {([string, Content] | false)[]} pairs */
export function makeDefinitions(pairs) {
    const items = pairs.flatMap((pair) => (pair ? [make("dt", pair[0]), make("dd", pair[1])] : []));
    return make("dl", ...items);
}

/**
 * Sizes a canvas for the screen's density and returns its cleared context, in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 * @param {number} height
 */
export function prepareCanvas(canvas, height) {
    canvas.style.height = `${height}px`;
    const density = window.devicePixelRatio;
    const width = canvas.clientWidth;
    const pixels = { width: Math.round(width * density), height: Math.round(height * density) };
    if (canvas.width !== pixels.width || canvas.height !== pixels.height)
        Object.assign(canvas, pixels);
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    context.setTransform(density, 0, 0, density, 0, 0);
    context.clearRect(0, 0, width, height);
    context.textRendering = "optimizeSpeed"; // no ligatures: some fonts make 0x4 a product
    context.textBaseline = "middle";
    return context;
}

/**
 * @param {MouseEvent} at
 * @param {Content[]} content
 */
export function showTooltip(at, ...content) {
    const tooltip = fill(byId("tooltip"), ...content);
    tooltip.hidden = false;
    const { offsetWidth: width, offsetHeight: height } = tooltip;
    const x = Math.min(at.clientX + 14, innerWidth - width - 8);
    const y = at.clientY + 18 + height < innerHeight ? at.clientY + 18 : at.clientY - height - 10;
    tooltip.style.translate = `${Math.max(0, x)}px ${Math.max(0, y)}px`;
}

export function hideTooltip() {
    byId("tooltip").hidden = true;
}
