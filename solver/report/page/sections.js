// What the page shows, from top to bottom.
const DOTS = {showLine: false, pointRadius: 1.4};

function addHeader(facts, warning) {
    document.title = `${data.title} – Bora`;
    add(document.body, "h1", data.title);
    const list = add(document.body, "dl", "", "facts");
    for (const [name, value] of facts.filter(fact => fact[1] !== undefined)) {
        const item = add(list, "div");
        add(item, "dt", name);
        add(item, "dd", shown(value));
    }
    if (warning) add(document.body, "p", warning, "warning");
    add(document.body, "main");
}

const eachAlone = (curves, x, y = curve => axis(curve.name), style = {}) =>
    new Map(curves.map(curve => [curve.name, {curves: [curve], x, y: y(curve), style}]));

// Columns are NAME.QUANTITY; a view shows one quantity for the first few names.
function byQuantity(curves, x, unit = name => name) {
    const views = new Map();
    for (const {name, points} of curves) {
        const quantity = name.slice(name.lastIndexOf(".") + 1);
        if (!views.has(quantity)) views.set(quantity, {curves: [], x, y: axis(unit(quantity))});
        const listed = views.get(quantity).curves;
        if (listed.length < PALETTE.length) listed.push({name: name.slice(0, -quantity.length - 1), points});
    }
    return views;
}

// The start of a run would dwarf the rest.
function afterStart({name, points}) {
    const later = points.slice(Math.floor(points.length / 5)).map(point => point.y);
    const [low, high] = [Math.min(...later), Math.max(...later)];
    const margin = Math.max(0.3 * (high - low), 0.02 * Math.abs(high));
    const isDwarfed = points.some(({y}) => y < low - 3 * margin || y > high + 3 * margin);
    return axis(name, isDwarfed && margin > 0 ? {min: low - margin, max: high + margin} : {});
}

function addHistories(history) {
    const isSteady = data.settings.includes('mode = "steady"');
    const times = history.find(curve => curve.name === "time")?.points ?? [];
    const timeAt = step => {
        const i = Math.max(1, times.findIndex(point => point.x >= step));
        const [a, b] = [times[i - 1], times[i] ?? times[i - 1]];
        return a.y + ((step - a.x) / (b.x - a.x) || 0) * (b.y - a.y);
    };
    const x = axis(isSteady ? "step" : "time");
    const curves = history.filter(curve => curve.name !== "time").map(({name, points}) =>
        ({name, points: isSteady ? points : points.map(point => ({x: timeAt(point.x), y: point.y}))}));
    const isForce = curve => ["cl", "cd", "cm"].includes(curve.name);
    const scaleOf = curve => axis(curve.name, {logarithmic: curve.name === "residual" && curve.points.every(point => point.y > 0)});
    addPlot(isSteady ? "Convergence" : "History", eachAlone(curves.filter(curve => !isForce(curve)), x, scaleOf),
            isSteady ? "residual" : "kinetic_energy");
    for (const names of [["cl", "cm"], ["cd"]]) {
        addPlot(names[0] === "cl" ? "Lift and moment" : "Drag", eachAlone(curves.filter(curve => names.includes(curve.name)), x, afterStart));
    }
    addPlot("Probes", byQuantity(curvesOf(data.tables.probes), x), "pressure");
}

function addWalls(curves) {
    const among = names => names.flatMap(name => curves.filter(curve => curve.name === name && curve.points.some(point => point.y !== 0)));
    const y = ({name}) => axis({skin_friction: "skin friction along x", shear_stress: "shear stress along x"}[name] ?? name, {reverse: name === "cp"});
    const place = data.cut ? ` at ${data.cut}` : "";
    addPlot(`Wall pressure${place}`, eachAlone(among(["cp", "pressure"]), axis("x"), y, DOTS));
    const friction = among(["skin_friction", "shear_stress", "y_plus", "heat_flux"]);
    addPlot(`Wall friction${place}`, eachAlone(friction, axis("x"), y, DOTS));
}

// The rows of directivity.csv. Only its first two cells, the name and the group, may be quoted.
function readObservers() {
    const cellsOf = line => Array.from(line.matchAll(/(?:^|,)(?:"((?:[^"]|"")*)"|([^,]*))/g),
        match => (match[1]?.replaceAll('""', '"') ?? match[2]).replace(/^'(?=[=+@-])/, ""));
    const [header, ...rows] = data.directivity.trim().split("\n").map(cellsOf);
    return rows.map(row => Object.fromEntries(header.map((name, i) => [name, row[i]])));
}

// `isShown` tells the observers that get curves of their own.
function addSound(isShown) {
    const units = name => ({spl: "level, dB", psd: "Pa²/Hz"}[name] ?? name);
    const chosen = list => list.filter(({name}) => isShown(name.slice(0, name.lastIndexOf("."))));
    const frequency = axis("frequency, Hz", {logarithmic: true, bounds: "data"});
    addPlot("Sound at the observers", byQuantity(curvesOf(chosen(data.tables.observers)), axis("time")));
    addPlot("Spectra at the observers", byQuantity(curvesOf(chosen(data.tables.spectra)), frequency, units), "spl");
    addPlot("Spectra at the probes", byQuantity(curvesOf(data.tables.probe_spectra), frequency, units), "spl");
}

// A direction of silence would dwarf the rest.
function addDirectivity(members) {
    const DEPTH = 40;
    const groups = [...new Set(members.map(member => member.group))];
    addPlot("Directivity", new Map(["oaspl", "oaspl_a"].map(level => {
        const heard = members.filter(member => member[level] !== "");
        const lowest = heard.reduce((it, member) => Math.max(it, member[level] - DEPTH), -Infinity);
        const limits = heard.some(member => member[level] < lowest) ? {min: lowest} : {};
        const curves = groups.map(name => ({name, points: heard.filter(member => member.group === name)
            .map(member => ({x: Number(member.angle), y: Number(member[level])}))}));
        return [level, {curves: curves.filter(curve => curve.points.length > 0), style: {pointRadius: 2},
                        x: axis("angle, degrees"), y: axis("overall level, dB", limits)}];
    })));
}

function addDevices(curves, lastStep) {
    if (curves.length < 2) return;
    const total = i => curves.reduce((sum, curve) => sum + curve.points[i].y, 0);
    const shares = curves.map(({name, points}) => {
        const percent = points.map(({x, y}, i) => ({x, y: 100 * y / total(i)}));
        return {name, points: lastStep > percent.at(-1).x ? [...percent, {x: lastStep, y: percent.at(-1).y}] : percent};
    });
    addPlot("Devices", new Map([["", {curves: shares, x: axis("step", {bounds: "data"}), style: {stepped: "before", fill: "stack"},
                                      y: axis("share of the cells, %", {min: 0, max: 100, stacked: true})}]]));
}

function addEntries(title, entries, isShown = () => true) {
    const rows = Object.entries(entries ?? {}).filter(([name]) => isShown(name));
    const columns = [...new Set(rows.flatMap(row => Object.keys(row[1])))].filter(name => !name.endsWith("_force"));
    addTable(title, ["", ...columns], rows.slice(0, 100).map(([name, entry]) => [name, ...columns.map(column => entry[column])]));
}

function showRun({summary}) {
    const history = curvesOf(data.tables.history);
    const last = name => history.find(curve => curve.name === name)?.points.at(-1);
    const steps = summary.steps ?? last("time")?.x;
    const seconds = summary.performance?.seconds?.total;
    const devices = curvesOf(data.tables.devices);
    addHeader([["Status", summary.status ?? "running, or killed"], ["Cells", summary.cells], ["Steps", steps],
               ["Time", last("time")?.y === steps ? undefined : last("time")?.y],
               ...["cl", "cd", "cm"].map(name => [name, last(name)?.y]),
               ["Wall time", seconds === undefined ? undefined : `${shown(seconds, 3)} s`],
               devices.length === 1 ? ["Device", devices[0].name] : ["Devices", devices.length || undefined]], summary.failure);
    data.pictures.forEach(source => new Picture(source));
    if (data.pictures.length === 0) {
        add(addSection("Field", "wide").section, "div", "There is no snapshot. A run with output.volume writes one at its end, and more with output.snapshot_steps.", "note");
    }
    addHistories(history);
    addWalls(curvesOf(data.walls));
    // An arc or a sphere shows as its directivity, unless there are no other observers.
    const observers = readObservers();
    const members = observers.filter(observer => observer.group);
    const hidden = new Set(members.length < observers.length ? members.map(member => member.name) : []);
    addSound(name => !hidden.has(name));
    addDirectivity(members);
    addDevices(devices, steps);
    addEntries("Boundaries", summary.boundaries);
    addEntries("Probes", summary.probes);
    addEntries("Observers", summary.observers, name => !hidden.has(name));
    const settings = add(addSection(`Settings (Bora ${data.version})`, "wide").section, "div", "", "settings");
    data.settings.split("\n\n").forEach(table => add(settings, "pre", table));
}

function showSweep({key, rows, folders}) {
    const failed = rows.filter(row => !["converged", "finished"].includes(row.status)).map(row => `${row[key]} (${row.status})`);
    addHeader([["Key", key], ["Points", rows.length]], failed.length > 0 && `Not to be trusted: ${failed.join(", ")}`);
    const isNumeric = rows.every(row => Number.isFinite(Number(row[key])));
    const x = isNumeric ? axis(key) : axis(key, {ticks: {stepSize: 1, callback: i => rows[i]?.[key]}});
    const curveOf = (name, place = (row, i) => isNumeric ? Number(row[key]) : i) =>
        ({name, points: rows.map((row, i) => ({x: place(row, i), y: row.status === "diverged" ? NaN : row[name] ?? NaN}))});
    const columns = Object.keys(rows[0]).filter(name => name !== key && name !== "status");
    const coefficients = columns.filter(name => ["cl", "cd", "cm"].includes(name));
    const style = {pointRadius: 3};
    for (const name of coefficients) addPlot(name, eachAlone([curveOf(name)], x, undefined, style));
    if (coefficients.length > 0) addPlot("Polar", eachAlone([curveOf("cl", row => row.cd)], axis("cd"), undefined, style));
    const others = columns.filter(name => !coefficients.includes(name));
    addPlot("Other results", eachAlone(others.map(name => curveOf(name)), x, undefined, style),
            others.find(name => /^(probes|observers)\./.test(name)) ?? others.find(name => name.endsWith("mass_flow")));
    const header = [key, "status", "steps", "residual_drop", ...coefficients];
    const table = addTable("Points", header, rows.map(row => header.map(name => row[name])));
    folders.forEach((folder, i) => add(add(table.rows[i + 1], "td"), "a", "report").href = `./${encodeURIComponent(folder)}/report.html`);
}

if (data.sweep) showSweep(data.sweep); else showRun(data);
document.body.dataset.state = "drawn";
