#include "base/text.h"
#include "formats/containers/tfrecord.h"
#include "formats/tensorflow/messages.h"

namespace benchlens {
namespace {

bool parseRecord(std::string_view record, tensorflow::TestResults& results)
{
    return parseBinaryEntries(record, *results.mutable_entries()) || parseBinaryResults(record, results);
}

class TfRecordReader : public MessageReader
{
public:
    QString kind() const override { return "tfrecord"; }

    bool recognises(const Evidence& evidence) const override { return beginsLikeTfRecord(evidence.content().bytes()); }

    std::optional<Messages> parse(const Content& content, bool /*isForced*/) const override
    {

        const TfRecords file = splitTfRecords(content.bytes());
        if (file.records.empty() && file.damage)
            throw ReadError(*file.damage);

        Messages messages;
        messages.format = "TFRecord of TestResults";
        for (size_t index = 0; index < file.records.size(); ++index) {
            if (parseRecord(file.records[index], messages.add()))
                continue;
            if (index == 0) // training data or a TensorBoard log
                return std::nullopt;
            messages.results.pop_back();
            messages.problems.push_back(
                {.kind = Problem::Kind::Incomplete,
                 .cause = Tr::tr("record %1 holds no results and was passed over").arg(index + 1),
                 .place = {.byte = file.records[index].data() - content.bytes().data()}});
        }
        if (file.damage) {
            messages.problems.push_back(problemOf(Problem::Kind::Incomplete, *file.damage));
            messages.problems.back().cause += Tr::tr("; the records before it were read");
        }
        return messages;
    }
};

} // namespace

const Reader& tfRecordReader()
{
    static const TfRecordReader reader;
    return reader;
}

} // namespace benchlens
