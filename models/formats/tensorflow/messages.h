#pragma once

#include "formats/protobuf/message_parsing.h"
#include "formats/reader.h"

#include <test_results.pb.h>

namespace benchlens {

/// A file of TensorFlow's, in whatever encoding and container, as the TestResults that it amounts to.
struct Messages {
    tensorflow::TestResults& add();

    std::unique_ptr<google::protobuf::Arena> arena = std::make_unique<google::protobuf::Arena>();
    std::vector<tensorflow::TestResults*> results;
    QString format;
    UnknownNames unknown;
    std::vector<Problem> problems;
    Reading::Role role = Reading::Role::Whole;
};

/// A reader whose files are, or hold, TestResults.
class MessageReader : public Reader
{
public:
    /// As Reader::read, but stops at the messages.
    virtual std::optional<Messages> parse(const Content& content, bool isForced) const = 0;

    std::optional<Reading> read(const Content& content, const ReadOptions& options) const override;
    Field fields(const Content& content, int record) const override;
};

/// Positive evidence: a parse alone proves nothing, since these two and many others parse as each other.
bool parseBinaryEntries(std::string_view bytes, tensorflow::BenchmarkEntries& entries);
bool parseBinaryResults(std::string_view bytes, tensorflow::TestResults& results);

/// True if the bytes begin as an entry with a name does, whatever follows.
bool beginsLikeBinaryEntries(std::string_view bytes);
bool beginsLikeBinaryResults(std::string_view bytes);

/// True for an entry file that is cut off so early that what is left of it passes for text.
bool endsInsideFirstEntry(std::string_view bytes);

/// True for a text proto with `entries { entry {` in it, or with another field that only TestResults has.
bool looksLikeTextResults(std::string_view text);

} // namespace benchlens
