#include "cli/query_prompt.h"

#include <histedit.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <clocale>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <iostream>
#include <memory>
#include <system_error>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "query/session.h"

namespace tbforge {
namespace {

namespace fs = std::filesystem;

constexpr int kHistoryLines = 1000;
constexpr size_t kMaxListedCompletions = 100;

// Empty if there is nowhere to keep it.
fs::path HistoryFile() {
  const char* state = std::getenv("XDG_STATE_HOME");
  const char* home = std::getenv("HOME");
  if (state != nullptr && *state != '\0') return fs::path(state) / "tbforge/query_history";
  return home != nullptr ? fs::path(home) / ".local/state/tbforge/query_history" : fs::path();
}

const char* Prompt(EditLine* /*editor*/) { return "tfprof> "; }

// Types what all candidates have in common, or lists them if that is nothing.
unsigned char Complete(EditLine* editor, int /*key*/) {
  void* graph = nullptr;
  el_get(editor, EL_CLIENTDATA, &graph);
  const LineInfo& state = *el_line(editor);
  const std::string line(state.buffer, state.cursor);
  std::vector<std::string> words =
      query::Completions(line, *static_cast<cost_graph::CostGraph*>(graph));
  if (words.empty()) return CC_ERROR;

  const size_t typed = line.size() - (line.find_last_of(" ,") + 1);
  std::string common(words.front().begin(), std::ranges::mismatch(words.front(), words.back()).in1);
  const bool may_go_on = common.ends_with('=') || common.ends_with('/');
  if (words.size() == 1 && !may_go_on) common += ' ';
  if (common.size() > typed) {
    el_insertstr(editor, common.substr(typed).c_str());
    return CC_REFRESH;
  }
  if (words.size() > kMaxListedCompletions) {
    words.resize(kMaxListedCompletions);
    words.emplace_back("...");
  }
  std::cerr << "\n" << absl::StrJoin(words, "  ") << "\n";
  return CC_REDISPLAY;
}

// While it lives, Ctrl-C interrupts a read instead of ending the process.
class InterruptGuard {
 public:
  InterruptGuard() {
    struct sigaction action = {};
    action.sa_handler = [](int /*signal*/) {};
    sigaction(SIGINT, &action, &before_);
  }
  InterruptGuard(const InterruptGuard&) = delete;
  InterruptGuard& operator=(const InterruptGuard&) = delete;
  ~InterruptGuard() { sigaction(SIGINT, &before_, nullptr); }

 private:
  struct sigaction before_ = {};
};

// False at the end of input. Ctrl-C drops what was typed.
bool ReadLine(EditLine* editor, std::string& line) {
  const InterruptGuard guard;
  while (true) {
    int count = 0;
    const char* text = el_gets(editor, &count);
    if (text != nullptr) {
      line = text;
      absl::StripTrailingAsciiWhitespace(&line);
      return true;
    }
    const bool was_interrupted = count < 0 && errno == EINTR;
    std::cerr << "\n";
    if (!was_interrupted) return false;
  }
}

}  // namespace

void RunPrompt(const cost_graph::CostGraph& graph,
               absl::FunctionRef<bool(const std::string&)> on_line) {
  std::setlocale(LC_CTYPE, "");
  const std::unique_ptr<History, void (*)(History*)> past(history_init(), history_end);
  const std::unique_ptr<EditLine, void (*)(EditLine*)> editor(
      el_init("tbforge", stdin, isatty(STDOUT_FILENO) != 0 ? stdout : stderr, stderr), el_end);
  const fs::path file = HistoryFile();
  std::error_code ignored;  // The prompt works without a history file.
  fs::create_directories(file.parent_path(), ignored);
  HistEvent event;
  history(past.get(), &event, H_SETSIZE, kHistoryLines);
  history(past.get(), &event, H_SETUNIQUE, 1);
  history(past.get(), &event, H_LOAD, file.c_str());

  el_set(editor.get(), EL_EDITOR, "emacs");
  el_set(editor.get(), EL_SIGNAL, 1);
  el_set(editor.get(), EL_PROMPT, Prompt);
  el_set(editor.get(), EL_HIST, history, past.get());
  el_set(editor.get(), EL_CLIENTDATA, &graph);
  el_set(editor.get(), EL_ADDFN, "complete", "Complete a word", Complete);
  el_set(editor.get(), EL_BIND, "^I", "complete", nullptr);
  el_set(editor.get(), EL_BIND, "^R", "em-inc-search-prev", nullptr);
  el_source(editor.get(), nullptr);

  for (std::string line; ReadLine(editor.get(), line);) {
    if (!line.empty()) {
      history(past.get(), &event, H_ENTER, line.c_str());
      history(past.get(), &event, H_SAVE, file.c_str());
    }
    if (!on_line(line)) break;
  }
}

}  // namespace tbforge
