#include "cli/tensor_inputs.h"

#include "analysis/tensors/named_tensors.h"
#include "base/text.h"

namespace benchlens {

Inputs readTensorSets(const Invocation& call, const QStringList& paths, bool isCheck)
{
    Inputs inputs = readSides(call, paths, isCheck, Wanted::Tensors);
    for (Side& side : call.has("tensor") ? std::span(inputs.sides) : std::span<Side>()) {
        QStringList names;
        for (const RunPtr& run : side.runs)
            names.append(tensorNameOf(*run));
        const bool isLoneFile =
            side.runs.size() == 1 && side.runs.front()->origin.part.isEmpty() && inputs.sides.size() > 1;
        if (!isLoneFile)
            side.runs = runsWhere(side.runs, [&](const Run& run) { return tensorNameOf(run) == call.text("tensor"); });
        if (side.runs.empty())
            throw CommandError(
                Tr::tr("%1 has no tensor '%2'; it has: %3").arg(side.name, call.text("tensor"), listed(names, 10)));
    }
    inputs.runs = runsOf(inputs.sides);
    return inputs;
}

QCommandLineOption tensorOption()
{
    return {"tensor", Tr::tr("Of a file with several tensors, only the one with this name."), "NAME"};
}

Inputs readTensors(const Invocation& call, const QStringList& paths)
{
    Inputs inputs = readTensorSets(call, paths);
    inputs.runs.clear();
    for (const Side& side : inputs.sides) {
        if (side.runs.size() > 1)
            throw CommandError(
                Tr::tr("%1 holds %2 tensors; name one with --tensor").arg(side.name, asText(side.runs.size())));
        inputs.runs.push_back(side.runs.front());
    }
    return inputs;
}

QCommandLineOption sliceOption()
{
    return {"slice", Tr::tr("A plane of a tensor, with a number or a colon for each axis: 2,:,:"), "SLICE"};
}

std::optional<Slice> sliceOf(const Invocation& call, const Shape& shape)
{
    std::optional<Slice> slice = call.has("slice") ? Slice::parse(call.text("slice"), shape) : std::nullopt;
    if (call.has("slice") && !slice)
        call.refuse(Tr::tr("--slice takes an index or a colon for each axis of %1, and at most two colons, not '%2'")
                        .arg(shapeText(shape), call.text("slice")));
    return slice;
}

Options toleranceOptions()
{
    return {{"rtol", Tr::tr("Tensors' elements are close if |A - B| <= atol + rtol * |B|; 1e-5 unless set."), "X"},
            {"atol", Tr::tr("1e-8 unless set."), "X"},
            {"suit-dtype", Tr::tr("Take the tolerances that suit the coarser dtype, and the size of B's values.")}};
}

std::optional<Tolerance> toleranceOf(const Invocation& call)
{
    if (call.has("suit-dtype") && (call.has("rtol") || call.has("atol")))
        call.refuse(Tr::tr("--suit-dtype sets --rtol and --atol itself"));
    return call.has("suit-dtype") ? std::optional<Tolerance>()
                                  : Tolerance{call.number("rtol", Tolerance().relative, 0, 1e300),
                                              call.number("atol", Tolerance().absolute, 0, 1e300)};
}

} // namespace benchlens
