// Tests the C# file, in the folder that .ci/runtime prepares.

using System;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;
using Undercroft;

static class Test
{
    static void Main()
    {
        foreach (string[] row in Table("maps.tsv")) Check(Generate(row) == File.ReadAllText(row[0]), row[0]);
        foreach (string[] row in Table("errors.tsv")) Refused<UndercroftException>(row[0], () => Generate(row));

        var project = new Project(File.ReadAllBytes("starter.ucpack"));
        Check(project.PresetsJson().Contains("\"grove\""), "presets");
        Match image = Regex.Match(File.ReadAllText("art.json"), "data:image/png;base64,([^\"]+)");
        Check(Convert.ToBase64String(project.Sheet(image.Value)) == image.Groups[1].Value, "sheet");
        Refused<ArgumentException>("NUL", () => project.GenerateJson("grove\0more", 0));
        project.Dispose();
        Refused<ObjectDisposedException>("closed", () => project.PresetsJson());
    }

    static string[][] Table(string path) => File.ReadLines(path).Select(line => line.Split('\t')).ToArray();

    static string Generate(string[] row)
    {
        using (var project = new Project(File.ReadAllBytes(row[1])))
            return project.GenerateJson(row[2], ulong.Parse(row[3]), row[4]);
    }

    static void Check(bool condition, string subject)
    {
        if (!condition) throw new Exception($"FAILED {subject}");
    }

    static void Refused<Error>(string cause, Action call) where Error : Exception
    {
        try { call(); }
        catch (Error error) when (error.Message.Contains(cause)) { return; }
        Check(false, cause);
    }
}
