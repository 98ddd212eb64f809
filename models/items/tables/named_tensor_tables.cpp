#include "items/tables/named_tensor_tables.h"

#include "base/text.h"
#include "items/tensor_text.h"

namespace benchlens {
namespace {

const char* outcomeKey(const NamedTensorDiff& each)
{
    if (!each.a || !each.b)
        return each.a ? QT_TRANSLATE_NOOP("Tr", "added") : QT_TRANSLATE_NOOP("Tr", "missing");
    if (!each.diff.obstacle.isEmpty())
        return QT_TRANSLATE_NOOP("Tr", "incomparable");
    return !each.isClose()         ? QT_TRANSLATE_NOOP("Tr", "not close")
           : each.diff.unequal > 0 ? QT_TRANSLATE_NOOP("Tr", "close")
                                   : QT_TRANSLATE_NOOP("Tr", "equal");
}

} // namespace

Table tensorListTable(const Runs& runs)
{
    const ItemAccess of(runs);
    const auto name = of([](const RunPtr& run) { return tensorNameOf(*run); });
    const auto dtype = of([](const RunPtr& run) { return run->tensor->dtype; });
    const auto shape = of([](const RunPtr& run) { return shapeText(run->tensor->shape); });
    return {of.count(),
            {{Tr::tr("Tensor"), name}, {Tr::tr("Type"), dtype}, {Tr::tr("Shape"), shape}},
            {{"name", name}, {"dtype", dtype}, {"shape", shape}}};
}

Table namedDiffTable(std::vector<NamedTensorDiff> all)
{
    using Each = const NamedTensorDiff&;
    const ItemAccess of(std::move(all));
    const auto figure = [&](const QString& title, int digits, const auto& read) {
        const auto number = of([read](Each each) { return each.diff.unequal > 0 ? read(each.diff) : notANumber; });
        return Column{title,
                      [number, digits](int row) {
                          return std::isnan(number(row)) ? QString() : QString::number(number(row), 'g', digits);
                      },
                      number};
    };
    Table table{
        of.count(),
        {{Tr::tr("Tensor"), of(&NamedTensorDiff::name)},
         {Tr::tr("Verdict"), of([](Each each) { return Tr::tr(outcomeKey(each)); }), {}, of([](Each each) {
              return each.isClose() ? Tone::Muted : Tone::Bad;
          })},
         explained(
             figure(Tr::tr("Outside"), 15, [](const TensorDiff& diff) { return static_cast<double>(diff.outside); }),
             Tr::tr("How many elements are outside the tolerance.")),
         figure(Tr::tr("Not finite"), 15,
                [](const TensorDiff& diff) {
                    return diff.nonFinite > 0 ? static_cast<double>(diff.nonFinite) : notANumber;
                }),
         explained(figure(Tr::tr("Relative L2"), 3, [](const TensorDiff& diff) { return diff.relativeL2(); }),
                   Tr::tr("The Euclidean norm of A − B, divided by that of B.")),
         explained(figure(Tr::tr("Cosine"), 7, [](const TensorDiff& diff) { return diff.cosine(); }),
                   Tr::tr("The cosine similarity of A and B.")),
         figure(Tr::tr("Largest error"), 3, [](const TensorDiff& diff) { return diff.absolute.error; }),
         {Tr::tr("Type and shape"), of([](Each each) {
              return each.diff.obstacle.isEmpty() ? tensorSummary(*(each.a ? each.a : each.b)->tensor)
                                                  : each.diff.obstacle;
          })}},
        {{"name", of(&NamedTensorDiff::name)}, {"verdict", of(outcomeKey)}, {"close", of(&NamedTensorDiff::isClose)}}};
    for (const char* key : {"count", "outside", "non_finite", "max_abs_error", "relative_l2", "cosine", "rtol", "atol",
                            "min_atol", "incomparable"})
        table.data.push_back({key, of([key](Each each) {
                                  return each.a && each.b ? tensorDiffJson(each.diff).value(key) : QJsonValue();
                              })});
    return table;
}

} // namespace benchlens
