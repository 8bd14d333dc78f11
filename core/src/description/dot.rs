use super::Description;

impl Description {
    /// The tree in Graphviz's DOT language. A switch's trigger hangs from a dashed line.
    ///
    /// ```
    /// # use wirework::prelude::*;
    /// let dot = (after::<()>(1.0) >> once()).describe().to_dot();
    /// assert!(dot.starts_with("digraph") && dot.contains("n0 -> n2"));
    /// ```
    pub fn to_dot(&self) -> String {
        let mut dot = String::from(
            "digraph wire {\n  ordering=out;\n  node [shape=box, style=rounded, fontname=monospace];\n",
        );
        self.add_to(&mut dot, &mut 0);
        dot + "}\n"
    }

    fn add_to(&self, dot: &mut String, count: &mut usize) {
        let (number, lines) = (
            *count,
            [
                self.label.map(String::from),
                Some(self.call()),
                self.place(),
            ],
        );
        let lines: Vec<_> = lines.iter().flatten().map(|line| escaped(line)).collect();
        *dot += &format!("  n{number} [label=\"{}\"];\n", lines.join("\\n"));
        *count += 1;
        for child in &self.children {
            *dot += &format!(
                "  n{number} -> n{count}{};\n",
                if child.is_trigger {
                    " [style=dashed]"
                } else {
                    ""
                }
            );
            child.add_to(dot, count);
        }
    }
}

/// Graphviz reads both backslash escapes and HTML's entities in a label.
fn escaped(text: &str) -> String {
    text.replace('\\', "\\\\")
        .replace('"', "\\\"")
        .replace('&', "&amp;")
        .replace(char::is_control, " ")
}
