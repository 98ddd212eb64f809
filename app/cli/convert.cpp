#include "cli/commands.h"
#include "cli/inputs.h"

#include "base/text.h"
#include "formats/tensorflow/conversion.h"
#include "sources/files/rereading.h"

namespace benchlens {
namespace {

ExitStatus convert(const Invocation& call)
{
    if (call.arguments().size() != 1)
        call.refuse(Tr::tr("name one file or folder"));
    const std::optional<Encoding> encoding = encodingOfPath(call.outputPath());
    if (!encoding)
        call.refuse(Tr::tr("%1: the name must end in .json, .pbtxt or .pb").arg(call.outputPath()));
    const Inputs inputs = readRuns(call, call.arguments());
    const auto runCount = std::ssize(inputs.runs);
    if (runCount > 1 && !call.has("run"))
        call.refuse(Tr::tr("%1 holds %2 runs and a TestResults is one: choose with --run")
                        .arg(call.arguments().front(), asText(runCount)));

    const Run& run = *inputs.runs[call.integer("run", 1, 1, static_cast<int>(runCount)) - 1];
    const Converted converted = valueOrThrow(convertRun(run, contentsOf(run), *encoding, call.secrets()));
    call.writeOutput(converted.bytes, inputs.paths);
    for (const QString& loss : converted.losses)
        printNote(loss);
    return inputs.status;
}

} // namespace

Command convertCommand()
{
    return {"convert",
            "PATH -o FILE",
            Tr::tr("Writes a run as a TensorFlow TestResults.\nSecrets are masked unless you ask for them."),
            {outputOption(Tr::tr("The file to write: .json, .pbtxt or .pb.")),
             {"run", Tr::tr("Which run, from 1 and in the order of show, if the path holds several."), "N"}},
            Tr::tr("Examples:\n"
                   "  benchlens convert results.pb -o results.json\n"
                   "  benchlens convert entry-files/ -o run.pbtxt"),
            convert};
}

} // namespace benchlens
