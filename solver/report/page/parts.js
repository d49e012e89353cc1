// The page's building blocks. Text always goes in as text, never as markup.
const PALETTE = ["#1f62b8", "#d9590d", "#2b8a3e", "#a3318f", "#7a5b13", "#0b8a99", "#c92a2a", "#59636e"];
const data = JSON.parse(document.getElementById("data").textContent);

function add(parent, tag, text = "", className = "") {
    return parent.appendChild(Object.assign(document.createElement(tag), {textContent: text, className}));
}

function decode(text, Type) {
    const letters = atob(text);
    const bytes = new Uint8Array(letters.length);
    for (let i = 0; i < letters.length; ++i) bytes[i] = letters.charCodeAt(i);
    return new Type(bytes.buffer);
}

function shown(value, digits = 5) {
    if (Array.isArray(value)) return value.map(item => shown(item, digits)).join(", ");
    if (typeof value !== "number") return value ?? "";
    const size = Math.abs(value);
    if (Number.isInteger(value) && size < 1e10) return String(value);
    const rounded = Number(value.toPrecision(digits));
    return size < 1e-3 || size >= 1e7 ? rounded.toExponential() : String(rounded);
}

function curvesOf(list) {
    return list.map(({name, x, y}) => {
        const heights = decode(y, Float64Array);
        return {name, points: Array.from(decode(x, Float64Array), (place, i) => ({x: place, y: heights[i]}))};
    }).filter(curve => curve.points.length > 0);
}

function addSection(title, className = "") {
    const section = add(document.querySelector("main"), "section", "", className);
    const controls = add(section, "div", "", "controls");
    add(controls, "h2", title);
    return {section, controls};
}

function addChoice(controls, names, first, onChoice) {
    const select = add(controls, "select");
    names.forEach(name => add(select, "option", name));
    select.selectedIndex = Math.max(0, names.indexOf(first));
    select.onchange = () => onChoice(names[select.selectedIndex]);
    select.hidden = names.length < 2;
    select.onchange();
}

// Chart.js's own logarithmic ticks are crowded, and may lie outside the axis.
function setLogarithmicTicks(scale) {
    const [low, high] = [Math.floor(Math.log10(scale.min)), Math.ceil(Math.log10(scale.max))];
    const powers = Array.from({length: high - low + 1}, (_, i) => low + i);
    const factors = high - low > 4 ? [1] : scale.max > 10 * scale.min ? [1, 2, 5] : [1, 2, 3, 4, 5, 6, 8];
    const values = powers.flatMap(power => factors.map(factor => Number(`${factor}e${power}`)));
    scale.ticks = values.filter(value => value >= scale.min && value <= scale.max).map(value => ({value}));
}

function axis(title, {logarithmic = false, ...others} = {}) {
    const label = (value, i, ticks) => {
        const step = ticks.length > 1 ? Math.abs(ticks[1].value - ticks[0].value) : 0;
        return shown(value, Math.min(15, 3 + Math.max(0, Math.ceil(Math.log10(Math.abs(value / step) || 1)))));
    };
    return {type: logarithmic ? "logarithmic" : "linear", title: {display: true, text: title},
            ticks: {callback: label, maxRotation: 0, includeBounds: false},
            afterBuildTicks: logarithmic ? setLogarithmicTicks : undefined, ...others};
}

// `views` maps a name to {curves, x, y, style}; a list chooses among several.
function addPlot(title, views, first) {
    const names = [...views.keys()].filter(name => views.get(name).curves.length > 0);
    if (names.length === 0) return;
    const {section, controls} = addSection(title);
    const canvas = add(add(section, "div", "", "plot"), "canvas");
    let chart;
    addChoice(controls, names, first, name => {
        const {curves, x, y, style} = views.get(name);
        const datasets = curves.map((curve, i) => ({
            label: curve.name, data: curve.points, borderColor: PALETTE[i % PALETTE.length],
            backgroundColor: PALETTE[i % PALETTE.length], borderWidth: 1.5, showLine: true,
            pointRadius: curve.points.length > 1 ? 0 : 3, pointHitRadius: 4, ...style}));
        const tooltip = {callbacks: {label: item => `${item.dataset.label}: ${shown([item.parsed.x, item.parsed.y], 7)}`}};
        chart?.destroy();
        chart = new Chart(canvas, {type: "scatter", data: {datasets}, options: {
            animation: false, maintainAspectRatio: false, scales: {x, y},
            plugins: {tooltip, legend: {display: curves.length > 1 && curves.length <= 12, labels: {boxHeight: 1}}}}});
    });
}

function addTable(title, header, rows) {
    if (rows.length === 0) return null;
    const table = add(addSection(title, "wide").section, "table");
    [header, ...rows].forEach((cells, i) => {
        const row = add(table, "tr");
        cells.forEach(cell => add(row, i === 0 ? "th" : "td", shown(cell)));
    });
    return table;
}
