#pragma once

#include "results/tensor.h"

namespace benchlens {

struct ArrayType {
    const char* dtype;       ///< as TensorFlow calls it
    const char* numpy;       ///< without the byte order; empty where NumPy has none
    const char* safetensors; ///< likewise
    ElementType element;
};

/// Null for an unknown one.
const ArrayType* arrayTypeCalled(const char* ArrayType::* naming, const QString& name);

/// Without its owner. Throws ReadError unless the bytes are as many as the shape needs.
Tensor arrayOf(const ArrayType& type, Shape shape, std::string_view bytes);

/// Stands for an array that cannot be read, so that a comparison names it and does not pass without it.
Tensor unreadArray(const QString& dtype);

} // namespace benchlens
