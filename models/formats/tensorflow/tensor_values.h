#pragma once

#include "base/problem.h"
#include "results/tensor.h"

#include <tensor.pb.h>

namespace benchlens {

/// A TensorProto whose one large field may have been left in the file's bytes, so as not to be held twice.
struct TensorMessage {
    tensorflow::TensorProto proto;
    int inPlaceField = 0;
    std::string_view inPlaceBytes;
    std::shared_ptr<const std::string> file; ///< what `inPlaceBytes` points into
    std::string narrowed;                    ///< small elements, which their field holds in 32 bits each
    QString newDtype;                        ///< a name that the schema lacks
};

/// In a tree of fields; the Tensor page has them all.
inline constexpr int mostListedValues = 1000;

/// Decodes as TensorFlow's C++ reader does. Throws ReadError where that one refuses.
Tensor tensorOf(const std::shared_ptr<TensorMessage>& message, std::vector<Problem>& notes);

} // namespace benchlens
