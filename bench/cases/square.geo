// Triangles of the given size on a square 16 wide.
SetFactory("OpenCASCADE");
Rectangle(1) = {-8, -8, 0, 16, 16};
Mesh.MeshSizeMin = size;
Mesh.MeshSizeMax = size;
