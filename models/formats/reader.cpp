#include "formats/reader.h"

#include "base/text.h"
#include "formats/arrays/arrays.h"
#include "formats/harnesses/harnesses.h"
#include "formats/json/json_document.h"
#include "formats/protobuf/library_versions.h"
#include "formats/tuners/tuners.h"
#include "results/measurements_builder.h"

#include <QFileInfo>

namespace benchlens {

Field Reader::fields(const Content& content, int /*record*/) const
{
    return readJsonTree(content.text());
}

Run Reader::join(const std::vector<Run>& parts) const
{
    Run run{.suite = parts.front().suite,
            .commit = parts.front().commit,
            .configuration = parts.front().configuration,
            .origin = parts.front().origin};
    run.origin.path = QFileInfo(run.origin.path).path();
    run.name = QFileInfo(run.origin.path).fileName();
    run.origin.files.clear();
    MeasurementsBuilder builder;
    for (const Run& part : parts) {
        builder.append(part.measurements);
        run.origin.files.insert(run.origin.files.end(), part.origin.files.begin(), part.origin.files.end());
    }
    run.measurements = std::move(builder).finish();
    return run;
}

std::span<const Reader* const> readers()
{
    // An entry file also parses as a TestResults, so it is asked first.
    static const std::vector all = [] {
        silenceProtobufLog();
        std::vector listed{&npyReader(),      &safetensorsReader(), &tunableOpReader(),
                           &tritonReader(),   &kernelTunerReader(), &t4Reader(),
                           &tfRecordReader(), &tensorReader(),      &googleBenchmarkReader(),
                           &perfZeroReader(), &entriesReader(),     &testResultsReader(),
                           &autotuneReader(), &googleCsvReader(),   &googleConsoleReader(),
                           &runFileReader()};
        std::ranges::copy(harnessReaders(), std::back_inserter(listed));
        listed.push_back(&tableReader());
        return listed;
    }();
    return all;
}

const Reader& readerOf(const QString& kind)
{
    for (const Reader* reader : readers()) {
        if (reader->kind() == kind)
            return *reader;
    }
    throw ReadError(Tr::tr("'%1' is no kind of file").arg(kind));
}

} // namespace benchlens
