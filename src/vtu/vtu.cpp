// The module that writes and reads VTU files through VTK. It is loaded only for a case that has one.
#include <vtkCallbackCommand.h>
#include <vtkCellArray.h>
#include <vtkDoubleArray.h>
#include <vtkFieldData.h>
#include <vtkNew.h>
#include <vtkPointData.h>
#include <vtkTypeInt64Array.h>
#include <vtkUnstructuredGrid.h>
#include <vtkXMLDataElement.h>
#include <vtkXMLUnstructuredGridReader.h>
#include <vtkXMLUnstructuredGridWriter.h>

#include <algorithm>
#include <numeric>

#include "io/set_frame.hpp"

namespace {

using sphlume::ChooseRows;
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

/// Adds the rows of `array`, as doubles if they are of no type of ours. Returns how many there are now.
size_t append(vtkDataArray* array, PointArray& to) {
  const auto* known = std::ranges::find(vtk_types, array->GetDataType());
  const vtkNew<vtkDoubleArray> converted;
  if (known == vtk_types.end()) {
    converted->DeepCopy(array);
    array = converted;
  }
  to.number = known == vtk_types.end() ? Number::f64 : static_cast<Number>(known - vtk_types.begin());
  to.components = array->GetNumberOfComponents();
  const auto* first = static_cast<const std::byte*>(array->GetVoidPointer(0));
  to.values.insert(to.values.end(), first, first + array->GetNumberOfValues() * array->GetDataTypeSize());
  return to.values.size() / (to.components * array->GetDataTypeSize());
}

/// Reads one stretch of a file's points and point data, where VTK's own reader would take whole pieces.
class StretchReader : public vtkXMLUnstructuredGridReader {
 public:
  StretchReader(const ChooseRows& choose, SetFrame& frame) : choose_(choose), frame_(frame) {
    InitializeObjectBase();
  }

  bool has_read_all = false;

 private:
  void ReadXMLData() override {
    const auto [first, end] = choose_(std::reduce(NumberOfPoints, NumberOfPoints + NumberOfPieces));
    vtkIdType start = 0;
    for (int piece = 0; piece < NumberOfPieces; start += NumberOfPoints[piece++]) {
      const auto within = [&](vtkIdType row) {
        return std::clamp<vtkIdType>(row - start, 0, NumberOfPoints[piece]);
      };
      if (NumberOfPoints[piece] > 0 && !read_piece(piece, within(first), within(end))) return;
    }
    has_read_all = is_complete();
  }

  /// The parser stops at appended data, and the cells at their end are not read. So neither finds a file cut
  /// short there.
  bool is_complete() {
    constexpr std::streamoff tail_bytes = 4096;
    Stream->clear();
    Stream->seekg(-std::min<std::streamoff>(Stream->seekg(0, std::ios::end).tellg(), tail_bytes),
                  std::ios::end);
    return std::string(std::istreambuf_iterator<char>(*Stream), {}).find("</VTKFile>") != std::string::npos;
  }

  bool read_piece(int piece, vtkIdType first, vtkIdType end) {
    const auto points = read_rows(PointElements[piece]->GetNestedElement(0), first, end);
    if (!points || points->GetNumberOfComponents() != 3) return false;
    for (vtkIdType k = 0; k < end - first; ++k) points->GetTuple(k, frame_.points.emplace_back().data());
    vtkXMLDataElement* const data = PointDataElements[piece];
    size_t column = 0;
    for (int k = 0; data != nullptr && k < data->GetNumberOfNestedElements(); ++k) {
      vtkXMLDataElement* const element = data->GetNestedElement(k);
      const char* const name = element->GetAttribute("Name");
      if (name == nullptr || !make_array(element)) continue;
      const auto rows = read_rows(element, first, end);
      if (!rows) return false;
      if (column == frame_.arrays.size()) frame_.arrays.push_back({name});
      PointArray& array = frame_.arrays[column++];
      if (array.name != name || append(rows, array) != frame_.points.size()) return false;
    }
    return column == frame_.arrays.size();
  }

  /// Nothing for an array of text.
  vtkSmartPointer<vtkDataArray> make_array(vtkXMLDataElement* element) {
    const auto array = vtk::TakeSmartPointer(CreateArray(element));
    return vtkDataArray::SafeDownCast(array);
  }

  vtkSmartPointer<vtkDataArray> read_rows(vtkXMLDataElement* element, vtkIdType first, vtkIdType end) {
    const auto array = make_array(element);
    if (!array) return nullptr;
    const vtkIdType width = array->GetNumberOfComponents();
    array->SetNumberOfTuples(end - first);
    const bool is_read =
        first == end || ReadArrayValues(element, 0, array, first * width, (end - first) * width) != 0;
    return is_read ? array : nullptr;
  }

  const ChooseRows& choose_;
  SetFrame& frame_;
};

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

extern "C" [[gnu::visibility("default")]] bool sphlume_read_vtu(const char* path, const ChooseRows& choose,
                                                                SetFrame& frame) {
  vtkObject::GlobalWarningDisplayOff();
  bool failed = false;
  const vtkNew<vtkCallbackCommand> note;
  note->SetClientData(&failed);
  note->SetCallback([](vtkObject*, unsigned long, void* flag, void*) { *static_cast<bool*>(flag) = true; });
  const auto reader = vtk::TakeSmartPointer(new StretchReader(choose, frame));
  reader->AddObserver(vtkCommand::ErrorEvent, note);
  reader->SetParserErrorObserver(note);
  reader->SetFileName(path);
  if (reader->CanReadFile(path) == 0) return false;
  reader->Update();
  return reader->has_read_all && !failed;
}
