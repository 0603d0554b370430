// The module that reads meshes through VTK. It is loaded only for a case that has one.
#include <vtkNew.h>
#include <vtkOBJReader.h>
#include <vtkPLYReader.h>
#include <vtkPolyData.h>
#include <vtkSTLReader.h>
#include <vtkTriangleFilter.h>

#include <array>
#include <string_view>
#include <vector>

namespace {

using Triangles = std::vector<std::array<std::array<double, 3>, 3>>;

void read_with(vtkAbstractPolyDataReader* reader, const char* path, Triangles& triangles) {
  reader->SetFileName(path);
  reader->Update();
  const vtkIdType points = reader->GetOutput()->GetNumberOfPoints();
  if (reader->GetOutput()->GetNumberOfPolys() == 0) return;
  const double* const range = reader->GetOutput()->GetPolys()->GetConnectivityArray()->GetRange();
  if (range[0] < 0 || range[1] >= static_cast<double>(points)) return;

  const vtkNew<vtkTriangleFilter> filter;
  filter->PassVertsOff();
  filter->PassLinesOff();
  filter->SetInputData(reader->GetOutput());
  filter->Update();
  vtkPolyData* const mesh = filter->GetOutput();
  triangles.resize(mesh->GetNumberOfPolys());
  for (size_t k = 0; k < triangles.size(); ++k) {
    vtkIdType count = 0;
    const vtkIdType* corners = nullptr;
    mesh->GetPolys()->GetCellAtId(static_cast<vtkIdType>(k), count, corners);
    for (int corner = 0; corner < 3; ++corner) mesh->GetPoint(corners[corner], triangles[k][corner].data());
  }
}

}  // namespace

/// `format` is "stl", "obj" or "ply". A file that cannot be read gives no triangles.
extern "C" [[gnu::visibility("default")]] void sphlume_read_mesh(const char* path, const char* format,
                                                                 Triangles& triangles) {
  vtkObject::GlobalWarningDisplayOff();
  if (std::string_view(format) == "obj") return read_with(vtkNew<vtkOBJReader>(), path, triangles);
  if (std::string_view(format) == "ply") return read_with(vtkNew<vtkPLYReader>(), path, triangles);
  const vtkNew<vtkSTLReader> reader;
  reader->MergingOff();
  read_with(reader, path, triangles);
}
