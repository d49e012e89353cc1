// A plane channel of half height 1, with cells that shrink towards its walls by a hyperbolic tangent.
DefineConstant[length = 2 * Pi, width = Pi, nx = 64, ny = 64, nz = 48, squeeze = 1.9];

Point(1) = {0, -1, 0};
edge[] = Extrude{length, 0, 0}{Point{1}; Layers{nx};};
wall[] = Extrude{0, 0, width}{Line{edge[1]}; Layers{nz}; Recombine;};
For j In {1:ny}
    counts[j - 1] = 1;
    heights[j - 1] = (1 + Tanh(squeeze * (2 * j / ny - 1)) / Tanh(squeeze)) / 2;
EndFor
box[] = Extrude{0, 2, 0}{Surface{wall[1]}; Layers{counts[], heights[]}; Recombine;};

Physical Surface("walls") = {wall[1], box[0]};
Physical Surface("zmin") = {box[2]};
Physical Surface("xmax") = {box[3]};
Physical Surface("zmax") = {box[4]};
Physical Surface("xmin") = {box[5]};
Physical Volume("fluid") = {box[1]};
