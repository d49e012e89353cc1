"""Compiles a program as a vendor's offline compiler would, through the OpenCL loader alone."""
import ctypes
import sys
from ctypes import byref, c_char_p, c_size_t, c_uint64, c_void_p
from pathlib import Path

ALL_DEVICES, BINARY_SIZES, BINARIES = 0xFFFFFFFF, 0x1165, 0x1166


def compile_for_first_device(source: bytes) -> bytes:
    cl = ctypes.CDLL("libOpenCL.so.1")
    cl.clCreateContext.restype = cl.clCreateProgramWithSource.restype = c_void_p
    platform, device, size = c_void_p(), c_void_p(), c_size_t()
    cl.clGetPlatformIDs(1, byref(platform), None)
    cl.clGetDeviceIDs(platform, c_uint64(ALL_DEVICES), 1, byref(device), None)
    context = c_void_p(cl.clCreateContext(None, 1, byref(device), None, None, None))
    program = c_void_p(cl.clCreateProgramWithSource(context, 1, byref(c_char_p(source)), None, None))
    assert cl.clBuildProgram(program, 1, byref(device), b"-w", None, None) == 0
    cl.clGetProgramInfo(program, BINARY_SIZES, c_size_t(8), byref(size), None)
    binary = ctypes.create_string_buffer(size.value)
    cl.clGetProgramInfo(program, BINARIES, c_size_t(8), byref(c_void_p(ctypes.addressof(binary))), None)
    return binary.raw


if __name__ == "__main__":
    Path(sys.argv[2]).write_bytes(compile_for_first_device(Path(sys.argv[1]).read_bytes()))
