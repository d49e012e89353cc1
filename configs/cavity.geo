// A cavity five times as long as deep in a flat plate, in units of its depth, with a periodic span of two depths.
// The cells are about a tenth wide as far as the FW-H box reaches, and grow into the sponge beyond it.
DefineConstant[span_cells = 16];
x[] = {-6, -0.6, 0, 5, 8, 15};
y[] = {0, 1.3, 8};
x_cells[] = {12, 7, 60, 28, 12};
x_growth[] = {1 / 1.24, 1, 1, 1.018, 1.22};
y_cells[] = {18, 13};
y_growth[] = {1.07, 1.2};

For j In {0:2}
  For i In {0:5}
    Point(10*j + i + 1) = {x[i], y[j], 0};
    If (i > 0)
      Line(10*j + i) = {10*j + i, 10*j + i + 1};
      Transfinite Curve{10*j + i} = x_cells[i - 1] + 1 Using Progression x_growth[i - 1];
    EndIf
    If (j > 0)
      Line(100 + 10*j + i) = {10*j + i - 9, 10*j + i + 1};
      Transfinite Curve{100 + 10*j + i} = y_cells[j - 1] + 1 Using Progression y_growth[j - 1];
    EndIf
    If (i > 0 && j > 0)
      Curve Loop(10*j + i) = {10*j + i - 10, 100 + 10*j + i, -(10*j + i), -(99 + 10*j + i)};
      Plane Surface(10*j + i) = {10*j + i};
    EndIf
  EndFor
EndFor
Point(41) = {0, -1, 0}; Point(42) = {5, -1, 0};
Line(41) = {3, 41}; Line(42) = {41, 42}; Line(43) = {4, 42};
Transfinite Curve{41, 43} = 17 Using Progression 1.06;
Transfinite Curve{42} = x_cells[2] + 1;
Curve Loop(41) = {41, 42, -43, -3}; Plane Surface(41) = {41};
Transfinite Surface{:}; Recombine Surface{:};
Extrude {0, 0, 2} { Surface{:}; Layers{span_cells}; Recombine; }

e = 1e-6;
Physical Surface("left") = Surface In BoundingBox {-7, -2, -e, 16, 9, e};
Physical Surface("right") = Surface In BoundingBox {-7, -2, 2 - e, 16, 9, 2 + e};
Physical Surface("plate") = {Surface In BoundingBox {-7, -e, -1, e, e, 3}, Surface In BoundingBox {5 - e, -e, -1, 16, e, 3}};
Physical Surface("cavity") = {Surface In BoundingBox {-e, -2, -1, e, e, 3}, Surface In BoundingBox {5 - e, -2, -1, 5 + e, e, 3},
                              Surface In BoundingBox {-e, -2, -1, 5 + e, -1 + e, 3}};
Physical Surface("far") = {Surface In BoundingBox {-7, -2, -1, -6 + e, 9, 3}, Surface In BoundingBox {15 - e, -2, -1, 16, 9, 3},
                           Surface In BoundingBox {-7, 8 - e, -1, 16, 9, 3}};
Physical Volume("fluid") = Volume{:};
