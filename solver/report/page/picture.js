// A field that can be moved, zoomed and, in space, turned.
const WIDTH = 1120, HEIGHT = 540, LEGEND = 44;
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];

class Picture {
    constructor(source) {
        Object.assign(this, source, {points: decode(source.points, Float32Array), corners: decode(source.corners, Uint32Array),
                                     sizes: decode(source.sizes, Uint16Array), yaw: -0.7, pitch: 0.55});
        this.isFlat = this.normal >= 0;
        const {section, controls} = addSection(this.title, "wide");
        this.canvas = Object.assign(add(section, "canvas", "", "picture"), {width: WIDTH, height: HEIGHT + LEGEND});
        add(section, "div", `Drag to ${this.isFlat ? "move" : "turn, with Shift to move"}; Ctrl and the wheel zoom. ` +
            `${data.snapshot}${this.thinned ? "; the smallest cells are merged" : ""}`, "note");
        this.frame(this.isFlat);
        const names = this.fields.map(field => field.name);
        const telling = [...(data.directivity ? ["pressure"] : []), ...(/^gravity =/m.test(data.settings) ? ["temperature"] : []),
                         "cp", "mach", "velocity"];
        addChoice(controls, names, telling.find(name => names.includes(name)), name => {
            this.field = this.fields.find(field => field.name === name);
            this.steps = decode(this.field.steps, Uint16Array);
            this.draw();
        });
        const button = (label, action) => add(controls, "button", label).onclick = () => { action(); this.draw(); };
        button("+", () => this.scale *= 1.6);
        button("−", () => this.scale /= 1.6);
        button("All", () => this.frame(false));
        if (this.isFlat && data.walls.length > 0) button("Walls", () => this.frame(true));
        button("Cells", () => this.showsCells = !this.showsCells);
        this.readout = add(controls, "span", "", "note");
        this.listen();
    }

    // The directions that run right, up and towards the eye.
    axes() {
        const [c, s] = [Math.cos(this.yaw), Math.sin(this.yaw)];
        const upright = ([x, y, z]) => data.settings.includes('lift_axis = "y"') ? [x, z, -y] : [x, y, z];
        const [right, up] = this.isFlat ? [[[0, 1, 0], [0, 0, 1]], [[1, 0, 0], [0, 0, 1]], [[1, 0, 0], [0, 1, 0]]][this.normal]
            : [[c, s, 0], [-s * Math.sin(this.pitch), c * Math.sin(this.pitch), Math.cos(this.pitch)]].map(upright);
        return [right, up, cross(right, up)];
    }

    project(scale, [x, y]) {
        const [right, up, out] = this.axes();
        const screen = new Float64Array(this.points.length);
        for (let i = 0; i < screen.length; i += 3) {
            const point = [this.points[i], this.points[i + 1], this.points[i + 2]];
            screen[i] = WIDTH / 2 + scale * (dot(point, right) - x);
            screen[i + 1] = HEIGHT / 2 - scale * (dot(point, up) - y);
            screen[i + 2] = scale * dot(point, out);
        }
        return screen;
    }

    // Shows everything, or the walls and their surroundings where those are a small part of it.
    frame(onWalls) {
        const unit = 1 / Math.hypot(...this.focus);
        const screen = this.project(unit, [0, 0]);
        const range = offset => screen.reduce((it, value, i) =>
            i % 3 === offset ? [Math.min(it[0], value), Math.max(it[1], value)] : it, [Infinity, -Infinity]);
        const [[left, right], [top, bottom]] = [range(0), range(1)];
        this.scale = 0.96 * unit * Math.min(WIDTH / (right - left), HEIGHT / (bottom - top));
        this.center = [((left + right) / 2 - WIDTH / 2) / unit, (HEIGHT / 2 - (top + bottom) / 2) / unit];
        const [across, upward] = this.axes().map(direction => dot(this.focus, direction));
        const closer = Math.min(WIDTH / (2.4 * across), HEIGHT / (3 * upward));
        if (onWalls && closer > 1.3 * this.scale && closer < Infinity) [this.scale, this.center] = [closer, [0.2 * across, 0.1 * across]];
    }

    shades(screen) {
        let first = 0;
        return Float32Array.from(this.sizes, size => {
            const edge = (from, to) => [0, 1, 2].map(k => screen[3 * this.corners[first + to] + k] - screen[3 * this.corners[first + from] + k]);
            const normal = cross(edge(0, size >> 1), edge(size >> 2, (3 * size) >> 2));
            first += size;
            return 0.55 + 0.45 * (Math.abs(normal[2]) / Math.hypot(...normal) || 0);
        });
    }

    valueAt(step) { return this.field.low + step / 65535 * (this.field.high - this.field.low); }

    // The colours span what is in view, but for one pixel in a thousand at each end.
    draw() {
        const screen = this.project(this.scale, this.center);
        const owners = this.owners = rasterize(screen, this.corners, this.sizes, WIDTH, HEIGHT);
        const seen = Uint16Array.from(owners.filter((owner, i) => owner >= 0 && i % 3 === 0), owner => this.steps[owner]).sort();
        const [low, high] = [0.001, 0.999].map(share => seen[Math.floor(share * seen.length)] ?? 0);
        const shades = this.isFlat ? null : this.shades(screen);
        const context = this.canvas.getContext("2d");
        const image = context.createImageData(WIDTH, HEIGHT + LEGEND);
        image.data.fill(255);
        owners.forEach((owner, pixel) => {
            if (owner < 0) return;
            const colour = COLOURS[Math.min(255, Math.max(0, Math.round(255 * (this.steps[owner] - low) / (high - low || 1))))];
            const isEdge = this.showsCells && (owners[pixel + 1] !== owner || owners[pixel + WIDTH] !== owner);
            const shade = (shades ? shades[owner] : 1) * (isEdge ? 0.5 : 1);
            for (let channel = 0; channel < 3; ++channel) image.data[4 * pixel + channel] = shade * colour[channel];
        });
        context.putImageData(image, 0, 0);
        this.drawLegend(context, this.valueAt(low), this.valueAt(high));
    }

    drawLegend(context, low, high) {
        const left = WIDTH / 2 - 256;
        COLOURS.forEach((colour, i) => {
            context.fillStyle = `rgb(${colour.map(Math.round)})`;
            context.fillRect(left + 2 * i, HEIGHT + 8, 2, 14);
        });
        Object.assign(context, {fillStyle: "#1d2530", font: "14px system-ui, sans-serif", textAlign: "center"});
        const digits = 3 + Math.min(9, Math.max(0, Math.round(Math.log10(Math.abs(high) / (high - low)) || 0)));
        for (let i = 0; i <= 4; ++i) context.fillText(shown(low + i / 4 * (high - low), digits), left + 128 * i, HEIGHT + 39);
        context.textAlign = "right";
        context.fillText(this.field.name, left - 12, HEIGHT + 20);
    }

    listen() {
        const pixelOf = event => [event.offsetX, event.offsetY].map(offset => offset * WIDTH / this.canvas.clientWidth);
        const redraw = () => this.waiting ||= requestAnimationFrame(() => { this.waiting = 0; this.draw(); });
        const move = (x, y) => this.center = [this.center[0] + x / this.scale, this.center[1] - y / this.scale];
        this.canvas.onwheel = event => {
            if (!event.ctrlKey) return;
            event.preventDefault();
            const [x, y] = pixelOf(event);
            move(x - WIDTH / 2, y - HEIGHT / 2);
            this.scale *= event.deltaY < 0 ? 1.25 : 0.8;
            move(WIDTH / 2 - x, HEIGHT / 2 - y);
            redraw();
        };
        this.canvas.onpointermove = event => {
            if (event.buttons === 0) return this.read(...pixelOf(event));
            if (this.isFlat || event.shiftKey) {
                move(-event.movementX, -event.movementY);
            } else {
                this.yaw -= event.movementX / 200;
                this.pitch += event.movementY / 200;
            }
            redraw();
        };
    }

    read(x, y) {
        const owner = this.owners[Math.floor(y) * WIDTH + Math.floor(x)] ?? -1;
        const [right, up] = this.axes();
        const place = [dot(this.origin, right) + this.center[0] + (x - WIDTH / 2) / this.scale,
                       dot(this.origin, up) + this.center[1] - (y - HEIGHT / 2) / this.scale];
        this.readout.textContent = owner < 0 ? ""
            : `${this.field.name} = ${shown(this.valueAt(this.steps[owner]))}${this.isFlat ? ` at (${shown(place, 4)})` : ""}`;
    }
}
