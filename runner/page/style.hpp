// The page's style sheet and script.
#pragma once

namespace warpbook::page {

inline constexpr const char* style = R"(
body { font: 16px/1.5 system-ui, sans-serif; color: #1c2330; background: #fff; max-width: 60rem;
       margin: 2rem auto; padding: 0 1rem; }
h2 { border-top: 1px solid #d5d9e0; padding-top: 1.5rem; overflow-wrap: anywhere; }
svg { display: block; width: 100%; max-width: 52rem; margin: .5rem 0; }
code, pre, .line { font: 14px/1.5 ui-monospace, monospace; white-space: pre-wrap; }
.note { color: #596270; }
.finding { border-left: 4px solid #d55e00; padding: .1rem 1rem; margin: 1rem 0; }
.line { display: flex; }
.line span:first-child { flex: none; width: 3rem; color: #596270; user-select: none; }
.line.counted { background: #eef0f4; }
details { margin: .1rem 0 .3rem 3rem; font-size: 14px; }
summary { cursor: pointer; color: #005d93; }
.wasteful summary { color: #b34700; font-weight: 600; }
input { width: 20rem; max-width: 60%; vertical-align: middle; }
)";

// Without it, all steps are shown one below the other.
inline constexpr const char* script = R"(
for (const walk of document.querySelectorAll('.steps')) {
  const slider = walk.querySelector('input');
  const show = () => walk.querySelectorAll('.step').forEach((step, i) => step.hidden = i != slider.value);
  slider.parentElement.hidden = false;
  slider.addEventListener('input', show);
  show();
}
)";

}  // namespace warpbook::page
