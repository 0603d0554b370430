// The module that writes and reads VTU files through VTK. It is loaded only for a case that has one.
#include <vtkCallbackCommand.h>
#include <vtkCellArray.h>
#include <vtkDoubleArray.h>
#include <vtkFieldData.h>
#include <vtkNew.h>
#include <vtkPointData.h>
#include <vtkTypeInt64Array.h>
#include <vtkUnstructuredGrid.h>
#include <vtkXMLUnstructuredGridReader.h>
#include <vtkXMLUnstructuredGridWriter.h>

#include <algorithm>
#include <numeric>

#include "io/set_frame.hpp"

namespace {

using sphlume::Number;
using sphlume::PointArray;
using sphlume::SetFrame;
using sphlume::VtuLayout;

/// In the order of Number.
constexpr std::array vtk_types{VTK_TYPE_UINT8,  VTK_TYPE_INT32,   VTK_TYPE_UINT32,  VTK_TYPE_INT64,
                               VTK_TYPE_UINT64, VTK_TYPE_FLOAT32, VTK_TYPE_FLOAT64, VTK_TYPE_UINT16};

/// An array that borrows its values, and does not change them.
vtkSmartPointer<vtkDataArray> view_of(const void* values, Number number, size_t rows, size_t components) {
  auto array =
      vtk::TakeSmartPointer(vtkDataArray::CreateDataArray(vtk_types.at(static_cast<size_t>(number))));
  array->SetNumberOfComponents(static_cast<int>(components));
  array->SetVoidArray(const_cast<void*>(values),
                      static_cast<vtkIdType>(rows) * static_cast<vtkIdType>(components), 1);
  return array;
}

void add_vertices(vtkUnstructuredGrid& grid, vtkIdType count) {
  const vtkNew<vtkTypeInt64Array> members;
  members->SetNumberOfValues(count);
  std::iota(members->Begin(), members->End(), 0);
  const vtkNew<vtkCellArray> cells;
  cells->SetData(1, members);
  grid.SetCells(VTK_VERTEX, cells);
}

PointArray copy_of(vtkDataArray* array) {
  const auto* known = std::ranges::find(vtk_types, array->GetDataType());
  const vtkNew<vtkDoubleArray> converted;
  const std::string name = array->GetName() != nullptr ? array->GetName() : "";
  if (known == vtk_types.end()) {
    converted->DeepCopy(array);
    array = converted;
  }
  const auto* first = static_cast<const std::byte*>(array->GetVoidPointer(0));
  return {name,
          known == vtk_types.end() ? Number::f64 : static_cast<Number>(known - vtk_types.begin()),
          static_cast<size_t>(array->GetNumberOfComponents()),
          {first, first + array->GetNumberOfValues() * array->GetDataTypeSize()}};
}

}  // namespace

extern "C" [[gnu::visibility("default")]] bool sphlume_write_vtu(const char* path, const SetFrame& frame,
                                                                 VtuLayout layout) {
  vtkObject::GlobalWarningDisplayOff();
  const size_t count = frame.points.size();
  const vtkNew<vtkUnstructuredGrid> grid;
  const vtkNew<vtkPoints> points;
  const auto doubles = view_of(frame.points.data(), Number::f64, count, 3);
  layout == VtuLayout::basic ? points->GetData()->DeepCopy(doubles) : points->SetData(doubles);
  points->GetData()->SetName("Points");
  grid->SetPoints(points);
  add_vertices(*grid, static_cast<vtkIdType>(count));
  for (const PointArray& array : frame.arrays) {
    const auto view = view_of(array.values.data(), array.number, count, array.components);
    view->SetName(array.name.c_str());
    grid->GetPointData()->AddArray(view);
  }
  const vtkNew<vtkXMLUnstructuredGridWriter> writer;
  writer->SetFileName(path);
  writer->SetInputData(grid);
  if (layout != VtuLayout::basic) {
    const auto time = view_of(&frame.t, Number::f64, 1, 1);
    time->SetName("TimeValue");
    grid->GetFieldData()->AddArray(time);
    writer->SetHeaderTypeToUInt64();
    writer->EncodeAppendedDataOff();
    layout == VtuLayout::compressed ? writer->SetCompressionLevel(1) : writer->SetCompressorTypeToNone();
  }
  return writer->Write() == 1 && writer->GetErrorCode() == 0;
}

extern "C" [[gnu::visibility("default")]] bool sphlume_read_vtu(const char* path, SetFrame& frame) {
  vtkObject::GlobalWarningDisplayOff();
  bool failed = false;
  const vtkNew<vtkCallbackCommand> note;
  note->SetClientData(&failed);
  note->SetCallback([](vtkObject*, unsigned long, void* flag, void*) { *static_cast<bool*>(flag) = true; });
  const vtkNew<vtkXMLUnstructuredGridReader> reader;
  reader->AddObserver(vtkCommand::ErrorEvent, note);
  reader->SetParserErrorObserver(note);
  reader->SetFileName(path);
  if (reader->CanReadFile(path) == 0) return false;
  reader->Update();
  vtkUnstructuredGrid* const grid = reader->GetOutput();
  if (failed || grid->GetPoints() == nullptr) return false;
  frame.points.resize(grid->GetNumberOfPoints());
  for (vtkIdType k = 0; k < grid->GetNumberOfPoints(); ++k) grid->GetPoint(k, frame.points[k].data());
  for (int k = 0; k < grid->GetPointData()->GetNumberOfArrays(); ++k) {
    vtkDataArray* const array = grid->GetPointData()->GetArray(k);
    if (array != nullptr && array->GetNumberOfTuples() == grid->GetNumberOfPoints())
      frame.arrays.push_back(copy_of(array));
  }
  return true;
}
