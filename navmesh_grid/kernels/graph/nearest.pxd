cimport cython
from navmesh_grid.kernels.graph.lattice cimport Lattice
from navmesh_grid.kernels.graph.regions cimport Regions

cdef double TIE

@cython.locals(
    lattice=Lattice, across=int, down=int, cell=int, label=int, known=int, wanted=bint, cells=list,
    least=double, u=double, v=double, left=int, right=int,
)
cpdef tuple nearest_cells(Regions regions, object labels, double x, double y, object xs, object ys)
