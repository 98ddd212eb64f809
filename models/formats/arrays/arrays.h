#pragma once

#include <QByteArray>
#include <QString>

#include <string_view>

/// NumPy's .npy files, also as the members of an .npz, and safetensors.
namespace benchlens {

class Reader;
struct Tensor;

const Reader& npyReader();
const Reader& safetensorsReader();

bool beginsLikeNpy(std::string_view head);
bool beginsLikeSafetensors(std::string_view head);

/// A file with just that tensor, which must have been read from a safetensors file.
QByteArray safetensorsFileOf(const QString& name, const Tensor& tensor);

} // namespace benchlens
