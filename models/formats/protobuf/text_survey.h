#pragma once

#include "formats/protobuf/message_parsing.h"

namespace benchlens {

/// What a text proto holds that its schema does not know. Protobuf tells that only in English messages, which change
/// between its versions.
struct TextSurvey {
    UnknownNames unknown;
    std::vector<std::string_view> unknownEnumNames; ///< each place in the text
    bool isCutOff = false;                          ///< it ends inside a message or a field
};

/// Follows the brackets, and leaves it to the parser to find faults. Throws LimitExceeded.
TextSurvey surveyOf(std::string_view text, const google::protobuf::Descriptor* type);

} // namespace benchlens
