// The example's airfoil on twice the cells. The fan at its trailing edge is of slivers, beside long wall cells.
Include "../../configs/naca0012_rans.geo";
Field[1].F = "0.001 + 0.06 * Sqrt(x^2 + y^2) + 0.1 * Max(0, Sqrt((x - 0.5)^2 + y^2) - 1)";
Field[2].F = "0.002 + 0.06 * Sqrt((x - 1)^2 + y^2) + 0.1 * Max(0, Sqrt((x - 0.5)^2 + y^2) - 1)";
Field[4].Ratio = 1.2;
Field[4].FanPointsSizesList = {30};
