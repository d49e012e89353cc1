// Paints polygons into an image with a depth buffer. Unlike a canvas's own paths, this is quick and leaves no seams.
// Returns the polygon at each pixel, or -1. `screen` has x, y and nearness for each point.
function rasterize(screen, corners, sizes, width, height) {
    const owners = new Int32Array(width * height).fill(-1);
    const depths = new Float32Array(width * height).fill(-Infinity);
    const crossings = [];
    for (let polygon = 0, first = 0; polygon < sizes.length; first += sizes[polygon++]) {
        const size = sizes[polygon];
        let top = Infinity, bottom = -Infinity;
        for (let i = 0; i < size; ++i) {
            top = Math.min(top, screen[3 * corners[first + i] + 1]);
            bottom = Math.max(bottom, screen[3 * corners[first + i] + 1]);
        }
        for (let row = Math.max(0, Math.ceil(top)); row < Math.min(height, bottom); ++row) {
            crossings.length = 0;
            for (let i = 0; i < size; ++i) {
                let a = 3 * corners[first + i], b = 3 * corners[first + (i + 1) % size];
                if (screen[a + 1] > screen[b + 1]) [a, b] = [b, a];
                if (row < screen[a + 1] || row >= screen[b + 1]) continue;
                const share = (row - screen[a + 1]) / (screen[b + 1] - screen[a + 1]);
                crossings.push([screen[a] + share * (screen[b] - screen[a]), screen[a + 2] + share * (screen[b + 2] - screen[a + 2])]);
            }
            crossings.sort((p, q) => p[0] - q[0]);
            for (let i = 0; i + 1 < crossings.length; i += 2) {
                const [[left, near], [right, far]] = [crossings[i], crossings[i + 1]];
                for (let column = Math.max(0, Math.ceil(left)); column < Math.min(width, right); ++column) {
                    const depth = near + (column - left) / (right - left) * (far - near);
                    const pixel = row * width + column;
                    if (depth > depths[pixel]) {
                        depths[pixel] = depth;
                        owners[pixel] = polygon;
                    }
                }
            }
        }
    }
    return owners;
}

// From dark blue through green to yellow, rising steadily in lightness.
function colourAt(share) {
    const stops = [[38, 22, 90], [48, 78, 160], [30, 140, 165], [70, 185, 125], [190, 215, 70], [255, 240, 150]];
    const place = Math.min(Math.max(share, 0), 0.9999) * (stops.length - 1);
    const i = Math.floor(place);
    return stops[i].map((from, channel) => from + (place - i) * (stops[i + 1][channel] - from));
}
const COLOURS = Array.from({length: 256}, (_, i) => colourAt(i / 255));
